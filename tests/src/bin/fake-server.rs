//! `dotcraft-fake`, built where the suite can find it.

fn main() -> std::process::ExitCode {
    dotcraft_testkit::cli::main()
}
