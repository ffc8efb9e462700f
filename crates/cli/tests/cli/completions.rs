use crate::sandbox::{Run, Sandbox};

#[test]
fn every_shell_gets_a_script() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = sandbox.run(&format!("completions {shell}")).exits(0).stdout;
        assert!(script.contains("longest-run"), "{shell}");
        let json = sandbox.run(&format!("completions {shell} --json")).exits(0).json();
        assert_eq!(json["script"].as_str().unwrap().trim_end(), script.trim_end());
    }
    sandbox.run("completions csh").refused(&["csh", "bash"]);
}

#[test]
fn bash_completes_commands_flags_and_values() {
    let Some(mut bash) = gridwise_testkit::program("bash") else { return };
    let script = Sandbox::new().run("completions bash").exits(0).stdout;
    let typing = r#"
        press_tab() {
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _gridwise gridwise "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
            echo "${COMPREPLY[*]}"
        }
        press_tab gridwise bat
        press_tab gridwise wfc generate --conn
        press_tab gridwise battleship odds --rules ru
        press_tab gridwise path find --diagonal no
    "#;
    let offered = Run::of(&mut bash, &(script + typing)).exits(0).stdout;
    assert_eq!(offered, "battleship\n--connect\nrussian\nno-walls\n");
}
