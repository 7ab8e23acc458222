fn main() -> std::process::ExitCode {
    remarq::cli::main()
}
