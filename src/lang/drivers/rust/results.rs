//! Reading a result as a value. Numbers and tuples are listed here once, as arguments too.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::Display;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::arguments::{Argument, Loans};
use crate::json::{Json, digits, labelled};

const MOST_ITEMS: usize = 1_000_000;

pub trait Output {
    fn json(&self) -> Json;
}

fn list<T>(items: impl IntoIterator<Item = T>, each: impl Fn(T) -> Json) -> Json {
    let mut list: Vec<Json> = Vec::new();
    for item in items {
        if list.len() == MOST_ITEMS {
            std::panic::resume_unwind(Box::new("the result has more than a million items"));
        }
        list.push(each(item));
    }
    Json::List(list)
}

/// How many items the request in hand wants of the result's outer iterator, which may have no end.
pub(crate) static WANTED_ITEMS: AtomicUsize = AtomicUsize::new(usize::MAX);

fn float(shown: String) -> Json {
    match shown.as_str() {
        "NaN" => labelled("$", "NaN"),
        "inf" => labelled("$", "Infinity"),
        "-inf" => labelled("$", "-Infinity"),
        _ => Json::Number(shown),
    }
}

macro_rules! outputs {
    ($value:ident; $([$($generics:tt)*] $type:ty => $json:expr;)*) => {$(
        impl<$($generics)*> Output for $type {
            fn json(&self) -> Json { let $value = self; $json }
        }
    )*};
}

outputs! {
    value;
    [] () => Json::Null;
    [] bool => Json::Bool(*value);
    [] u8 => Json::Byte(*value);
    [] char => Json::Text(value.to_string());
    [] str => Json::Text(value.to_owned());
    [] String => Json::Text(value.clone());
    [] std::cmp::Ordering => (*value as i8).json();
    [T: Output + ?Sized] &T => T::json(value);
    [T: Output + ?Sized] &mut T => T::json(value);
    [T: Output + ?Sized] Box<T> => T::json(value);
    [T: Output + ?Sized + ToOwned] std::borrow::Cow<'_, T> => T::json(value);
    [T: Output] std::num::Wrapping<T> => value.0.json();
    [T: Output] Option<T> => Json::Maybe(value.as_ref().map(|inner| Box::new(inner.json())));
    [T: Output, E] Result<T, E> => value.as_ref().ok().json();
    [T: Output] [T] => Json::List(value.iter().map(T::json).collect());
    [T: Output, const N: usize] [T; N] => value[..].json();
    [T: Output] Vec<T> => value[..].json();
    [T: Output] VecDeque<T> => list(value, T::json);
    [T: Output] HashSet<T> => list(value, T::json);
    [T: Output] BTreeSet<T> => list(value, T::json);
    [K: Display, T: Output] HashMap<K, T> => Json::Map(value.iter().map(|(k, v)| (k.to_string(), v.json())).collect());
    [K: Display, T: Output] BTreeMap<K, T> => Json::Map(value.iter().map(|(k, v)| (k.to_string(), v.json())).collect());
}

macro_rules! numbers {
    ($($integer:ty)*; $($float:ty)*) => {
        arguments! { json, loans; $([] $integer => digits(json)?.parse().ok()?;)* }
        outputs! { value; $([] $integer => Json::Number(value.to_string());)* }
        // A fraction becomes the nearest float, as its literal would. An integer must be exact.
        arguments! { json, loans; $([] $float => {
            let (digits, number): (&str, $float) = (digits(json)?, digits(json)?.parse().ok()?);
            let is_integer: bool = matches!(json, Json::Number(whole) if !whole.contains(['.', 'e', 'E']));
            if !number.is_finite() || is_integer && format!("{number:.0}") != digits { return None }
            number
        };)* }
        outputs! { value; $([] $float => float(format!("{value:?}"));)* }
    };
}
numbers!(i8 i16 i32 i64 i128 isize u16 u32 u64 u128 usize; f32 f64);

macro_rules! tuples {
    ($(($($type:ident $item:ident),*))*) => {$(
        arguments! { json, loans; [$($type: Argument),*] ($($type,)*) => {
            let Json::List(items) = json else { return None };
            let [$($item),*] = &items[..] else { return None };
            ($($type::read($item, loans)?,)*)
        }; }
        outputs! { value; [$($type: Output),*] ($($type,)*) => {
            let ($($item,)*) = value;
            Json::List(vec![$($item.json()),*])
        }; }
    )*};
}
tuples!((A a, B b) (A a, B b, C c) (A a, B b, C c, D d) (A a, B b, C c, D d, E e) (A a, B b, C c, D d, E e, F f));

// A result that is no `Output` is read in the first way that suits it. Method lookup takes references off one at
// a time, so the way with the most of them wins. `each` reads what the result holds.
pub struct Way<T>(PhantomData<T>);

pub fn way<T>(_: &T) -> Way<T> {
    Way(PhantomData)
}

macro_rules! ways {
    ($value:ident, $each:ident; $($name:ident [$($bound:tt)*] $way:ty, $type:ty, $item:ty => $json:expr;)*) => {$(
        pub trait $name<T: $($bound)*> {
            fn convert(&self, $value: $type, $each: fn($item) -> Json) -> Json { $json }
        }
        impl<T: $($bound)*> $name<T> for $way {}
    )*};
}

ways! {
    value, each;
    AsOutput [Output] &&&&Way<T>, T, () => value.json();
    AsOption [] &&&Way<Option<T>>, Option<T>, T => Json::Maybe(value.map(|inner| Box::new(each(inner))));
    AsText [Display] &&Way<T>, T, () => Json::Text(value.to_string());
    AsItems [IntoIterator] &Way<T>, T, T::Item =>
        list(value.into_iter().take(WANTED_ITEMS.swap(usize::MAX, Relaxed)), each);
    AsOther [] Way<T>, T, () => labelled("$", std::any::type_name::<T>());
}

/// Looks inside the value once for each star.
#[macro_export]
macro_rules! convert {
    ($value:ident) => { $crate::Json::Null };
    ($value:ident * $($star:tt)*) => {
        (&&&&&$crate::way(&$value)).convert($value, |item| $crate::convert!(item $($star)*))
    };
}

pub(crate) fn truth(result: &Json) -> Option<bool> {
    match result {
        Json::Bool(truth) => Some(*truth),
        Json::Maybe(None) => Some(false),
        Json::Maybe(Some(inner)) => Some(truth(inner).unwrap_or(true)),
        _ => None,
    }
}
