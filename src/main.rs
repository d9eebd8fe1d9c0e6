fn main() -> std::process::ExitCode {
    cchess::run()
}
