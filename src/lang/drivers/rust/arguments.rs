//! Reading a value as the type of a parameter.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::vec::IntoIter;

use crate::json::{Json, digits};
use crate::results::Output;

/// What the arguments of one call borrow. They are `'static`, so that the result may borrow from them.
pub struct Loans {
    pub(crate) owners: Vec<Box<dyn Any>>,
    /// Each `&mut`, beside the value that it was read from.
    pub(crate) changing: Vec<(*const Json, Box<Current>)>,
    /// They are never freed.
    pub(crate) is_lasting: bool,
}

/// Reads a lent value as it is now.
type Current = dyn Fn() -> Json;

struct Owner<T: ?Sized>(*mut T);

impl<T: ?Sized> Drop for Owner<T> {
    fn drop(&mut self) {
        // SAFETY: it came from a box, the call is over, and the source has nowhere to keep a reference.
        drop(unsafe { Box::from_raw(self.0) })
    }
}

impl Loans {
    fn lend<T: ?Sized + 'static>(&mut self, owned: Box<T>) -> &'static mut T {
        let place: *mut T = Box::into_raw(owned);
        if !self.is_lasting {
            self.owners.push(Box::new(Owner(place)));
        }
        // SAFETY: it lasts as long as the loans do, which is past the call and the reading of its result.
        unsafe { &mut *place }
    }

    pub(crate) fn after(&self, argument: &Json) -> Option<Json> {
        self.changing.iter().find(|loan| std::ptr::eq(loan.0, argument)).map(|loan| loan.1())
    }
}

/// A type that a value can be read as. None means that it would lose something.
#[diagnostic::on_unimplemented(message = "caddie cannot supply an argument of type `{Self}`")]
pub trait Argument: Sized + 'static {
    fn read(json: &Json, loans: &mut Loans) -> Option<Self>;

    /// A text as a list of these.
    fn spell(_: &str) -> Option<Vec<Self>> {
        None
    }
}

/// Each line is the type, with its parameters in front, and how it is read.
macro_rules! arguments {
    ($json:ident, $loans:ident; $([$($generics:tt)*] $type:ty => $read:expr;)*) => {$(
        impl<$($generics)*> Argument for $type {
            fn read($json: &Json, $loans: &mut Loans) -> Option<Self> { Some($read) }
        }
    )*};
}

arguments! {
    json, loans;
    [] () => if let Json::Null = json {} else { return None };
    [] bool => match digits(json)? { "0" => false, "1" => true, _ => return None };
    [] String => match json { Json::Text(text) => text.clone(), _ => Vec::<char>::read(json, loans)?.iter().collect() };
    [] Box<str> => String::read(json, loans)?.into();
    [] std::str::Chars<'static> => <&str>::read(json, loans)?.chars();
    [] std::str::Bytes<'static> => <&str>::read(json, loans)?.bytes();
    [T: Argument] Option<T> => if let Json::Null | Json::Blank = json { None } else { Some(T::read(json, loans)?) };
    [T: Argument] Box<T> => Box::new(T::read(json, loans)?);
    [T: Argument] Box<[T]> => Vec::read(json, loans)?.into();
    [T: Argument, const N: usize] [T; N] => Vec::read(json, loans)?.try_into().ok()?;
    [T: Argument] VecDeque<T> => Vec::read(json, loans)?.into();
    [T: Argument] IntoIter<T> => Vec::read(json, loans)?.into_iter();
    [T: Argument] std::slice::Iter<'static, T> => <&[T]>::read(json, loans)?.iter();
    [T: Argument] Box<dyn Iterator<Item = T>> => Box::new(IntoIter::<T>::read(json, loans)?);
    [T: Argument] &'static mut IntoIter<T> => { let items = Box::read(json, loans)?; loans.lend(items) };
    [T: Argument] &'static mut dyn Iterator<Item = T> => <&mut IntoIter<T>>::read(json, loans)?;
    [T: Argument] std::ops::Range<T> => { let (from, to) = Argument::read(json, loans)?; from..to };
    [T: Argument] std::ops::RangeInclusive<T> => { let (from, to) = Argument::read(json, loans)?; from..=to };
    [T: Argument + Eq + Hash] HashSet<T> => distinct(Vec::read(json, loans)?, HashSet::len)?;
    [T: Argument + Ord] BTreeSet<T> => distinct(Vec::read(json, loans)?, BTreeSet::len)?;
    [K: Argument + Eq + Hash, T: Argument] HashMap<K, T> => distinct(Vec::read(json, loans)?, HashMap::len)?;
    [K: Argument + Ord, T: Argument] BTreeMap<K, T> => distinct(Vec::read(json, loans)?, BTreeMap::len)?;
}

fn distinct<T, Set: FromIterator<T>>(items: Vec<T>, size: fn(&Set) -> usize) -> Option<Set> {
    let count: usize = items.len();
    Some(items.into_iter().collect()).filter(|set| size(set) == count)
}

impl Argument for char {
    fn read(json: &Json, loans: &mut Loans) -> Option<char> {
        if let Json::Text(text) = json { text.parse().ok() } else { None }
    }

    fn spell(text: &str) -> Option<Vec<char>> {
        Some(text.chars().collect())
    }
}

impl Argument for u8 {
    fn read(json: &Json, _: &mut Loans) -> Option<u8> {
        match json {
            Json::Text(text) if text.len() == 1 => Some(text.as_bytes()[0]),
            _ => digits(json)?.parse().ok(),
        }
    }

    fn spell(text: &str) -> Option<Vec<u8>> {
        Some(text.as_bytes().to_vec())
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(json: &Json, loans: &mut Loans) -> Option<Vec<T>> {
        let mut list: Vec<T> = Vec::new();
        match json {
            Json::Text(text) => return T::spell(text),
            Json::List(items) => {
                for item in items {
                    list.push(T::read(item, loans)?)
                }
            }
            Json::Blank => {}
            _ => return None,
        }
        Some(list)
    }
}

impl<T: ?Sized + 'static> Argument for &'static T
where
    Box<T>: Argument,
{
    fn read(json: &Json, loans: &mut Loans) -> Option<Self> {
        let owned: Box<T> = Argument::read(json, loans)?;
        Some(loans.lend(owned))
    }
}

impl<T: ?Sized + Output + 'static> Argument for &'static mut T
where
    Box<T>: Argument,
{
    fn read(json: &Json, loans: &mut Loans) -> Option<Self> {
        let owned: Box<T> = Argument::read(json, loans)?;
        let place: *mut T = loans.lend(owned);
        // SAFETY: the function has the only reference, and this one is used after it and its result are gone.
        loans.changing.push((json, Box::new(move || unsafe { &*place }.json())));
        Some(unsafe { &mut *place })
    }
}
