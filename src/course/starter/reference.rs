// The reference: keep it plain, since every solution is judged against it.

use std::io;

fn main() -> io::Result<()> {
    let board = io::read_to_string(io::stdin())?;
    println!("{}", board.matches('#').count());
    Ok(())
}
