{
    fn typed<GENERICS>(function: POINTER) -> (POINTER, Vec<(REVEALED, String)>) where BOUNDS { (function, Vec::new()) }
    typed::<TYPES>
}
