// The program around a function. The words in capitals are filled in.
//
// The source sits in a `const` block, so none of it runs outside the function. It can name
// nothing of the wrapper: `function` is not yet in scope, and the rest is in a block of its own.
// The second pair of braces lets it start with `#![...]`. This must compile under every edition.
fn main() {
    let function: POINTER = const {{
SOURCE
    }};
    {
        use std::io::{Read, Write};

        trait Board {
            fn read(text: &'static [u8]) -> Self;
            fn write(&self, out: &mut Vec<u8>);
        }
        impl Board for &'static [u8] {
            fn read(text: &'static [u8]) -> Self { text }
            fn write(&self, out: &mut Vec<u8>) { out.extend_from_slice(self) }
        }
        impl Board for &'static str {
            fn read(text: &'static [u8]) -> Self { std::str::from_utf8(text).expect("the input is not UTF-8") }
            fn write(&self, out: &mut Vec<u8>) { out.extend_from_slice(self.as_bytes()) }
        }
        impl Board for String {
            fn read(text: &'static [u8]) -> Self { <&str>::read(text).to_owned() }
            fn write(&self, out: &mut Vec<u8>) { out.extend_from_slice(self.as_bytes()) }
        }
        impl Board for Vec<u8> {
            fn read(text: &'static [u8]) -> Self { text.to_vec() }
            fn write(&self, out: &mut Vec<u8>) { out.extend_from_slice(self) }
        }
        impl Board for Vec<char> {
            fn read(text: &'static [u8]) -> Self { <&str>::read(text).chars().collect() }
            fn write(&self, out: &mut Vec<u8>) { self.iter().collect::<String>().write(out) }
        }
        impl<Row: Board> Board for Vec<Row> {
            fn read(text: &'static [u8]) -> Self { <&str>::read(text).lines().map(|row| Row::read(row.as_bytes())).collect() }
            fn write(&self, out: &mut Vec<u8>) {
                for row in self {
                    row.write(out);
                    out.push(b'\n');
                }
            }
        }
        impl<Item: Clone, const LENGTH: usize> Board for [Item; LENGTH] where Vec<Item>: Board {
            fn read(text: &'static [u8]) -> Self {
                let items: Vec<Item> = Board::read(text);
                std::array::from_fn(|index| items[index].clone())
            }
            fn write(&self, out: &mut Vec<u8>) { Board::write(&self.to_vec(), out) }
        }

        let (mut text, mut out): (Vec<u8>, Vec<u8>) = (Vec::new(), Vec::new());
        std::io::stdin().read_to_end(&mut text).unwrap();
        let board: &'static mut OWNER = Box::leak(Box::new(Board::read(text.leak())));
        Board::write(&ANSWER, &mut out);
        std::io::stdout().write_all(&out).unwrap();
    }
}
