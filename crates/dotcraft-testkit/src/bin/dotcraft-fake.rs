//! A fake DotCraft AppServer and Hub, for tests in any language.

fn main() -> std::process::ExitCode {
    dotcraft_testkit::cli::main()
}
