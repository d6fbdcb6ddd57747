use serde_json::{Value, json};

use crate::mcp::Mcp;
use crate::sandbox::{NONE, Ran, Sandbox, each, list, program, request};

const CODEX: &str = "../home/.codex/config.toml";
const LOCAL: &str = ".claude/settings.local.json";
/// Each with its file to commit, its file in the home folder, and the key of its servers.
const AGENTS: [(&str, &str, &str, &str); 7] = [
    ("claude-code", ".mcp.json", "../home/.claude.json", "mcpServers"),
    ("codex", ".codex/config.toml", CODEX, "mcp_servers"),
    ("gemini", ".gemini/settings.json", "../home/.gemini/settings.json", "mcpServers"),
    ("cursor", ".cursor/mcp.json", "../home/.cursor/mcp.json", "mcpServers"),
    ("vscode", ".vscode/mcp.json", "../home/.config/Code/User/mcp.json", "servers"),
    ("kiro", ".kiro/settings/mcp.json", "../home/.kiro/settings/mcp.json", "mcpServers"),
    ("opencode", "opencode.json", "../home/.config/opencode/opencode.json", "mcp"),
];

/// Off Linux, the system says where VS Code's settings are, and no test may write there.
fn agents() -> impl Iterator<Item = (&'static str, &'static str, &'static str, &'static str)> {
    AGENTS.into_iter().filter(|(agent, ..)| cfg!(target_os = "linux") || *agent != "vscode")
}

fn setup(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    serde_json::from_str(&sandbox.run(&[&["setup", "--json"], arguments].concat()).out).unwrap()
}

fn read_json(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(&sandbox.read(file)).unwrap()
}

#[test]
fn each_agent_is_set_up_once_and_keeps_all_else_byte_for_byte() {
    for (agent, shared, personal, key) in agents() {
        let own = match agent {
            "codex" => format!("# Mine\nmodel = 'm'  # fast\n\n[{key}.own]\ncommand = \"own\"\n"),
            _ => format!(
                "{{\n\t// Mine\n\t\"{key}\": {{\n\t\t\"own\": {{ \"command\": \"own\" }}, /* fast */\n\t}},\n\t\"n\": 1.0\n}}\n"
            ),
        };
        let saved_on_windows = format!("\u{feff}{}", own.replace('\n', "\r\n"));
        for (own, file, scope) in
            [(saved_on_windows, shared, "--shared"), (own, personal, "--user")]
        {
            let sandbox = Sandbox::new();
            sandbox.write(file, &own);
            let planned = setup(&sandbox, &[agent, scope, "--dry-run"]);
            assert_eq!(sandbox.read(file), own);
            assert_eq!(setup(&sandbox, &[agent, scope]), planned);
            let text = sandbox.read(file);
            assert!(
                ["Mine", "fast", "\"own\"", "clarify"].iter().all(|kept| text.contains(kept)),
                "{text}"
            );
            assert_eq!(
                (&setup(&sandbox, &[agent, scope])["changed"], sandbox.read(file)),
                (&json!([]), text)
            );
            setup(&sandbox, &[agent, scope, "--remove"]);
            assert_eq!(sandbox.read(file), own);
        }
    }
}

#[test]
fn nothing_of_this_computer_can_be_committed() {
    let sandbox = Sandbox::new();
    sandbox.git("init -q");
    agents().for_each(|(agent, ..)| assert_ne!(setup(&sandbox, &[agent])["changed"], json!([])));
    assert_eq!(sandbox.try_git("status --porcelain").out, "");
    for (agent, ..) in agents() {
        let done = setup(&sandbox, &[agent, "--shared"]);
        for file in list(&done["changed"]).map(|file| file.as_str().unwrap()) {
            let (text, own) = (sandbox.read(file), sandbox.data_dir().with_file_name(""));
            assert!(std::path::Path::new(file).starts_with(sandbox.path("")), "{file}");
            for place in [own, program("clarify")] {
                assert!(!text.contains(json!(place).to_string().trim_matches('"')), "{text}");
            }
        }
        // A person's own set-up leaves the team's as it is.
        assert_eq!(setup(&sandbox, &[agent])["changed"], json!([]));
        let removed = setup(&sandbox, &[agent, "--remove"]);
        assert!(removed["next_step"].as_str().unwrap().contains("--shared --remove"));
        setup(&sandbox, &[agent, "--shared", "--remove"]);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn what_is_written_starts_a_server_for_that_project() {
    for (agent, _, file, key) in agents().filter(|(agent, ..)| *agent != "codex") {
        let sandbox = Sandbox::new();
        setup(&sandbox, &[agent, "--user"]);
        let server = &read_json(&sandbox, file)[key]["clarify"];
        let words = server["command"].as_array().cloned().unwrap_or_else(|| {
            [&server["command"]].into_iter().chain(list(&server["args"])).cloned().collect()
        });
        let mut command = sandbox.command(words[0].as_str().unwrap());
        command.args(words[1..].iter().map(|word| word.as_str().unwrap())).arg("--no-window");
        let mut asked = request();
        asked["wait_seconds"] = 0.into();
        Mcp::start(command).call("ask_questions", asked);
        assert_eq!(sandbox.json(0, &["list"])["projects"][0]["name"], "Projects");
    }
}

#[test]
fn a_subfolder_and_a_worktree_have_their_repositorys_set_up() {
    let sandbox = Sandbox::new();
    sandbox.write("shop/cart.txt", "");
    ["init -q", "add .", "commit -qm a", "worktree add -q ../other"]
        .iter()
        .for_each(|words| sandbox.git(words));
    setup(&sandbox, &["claude-code", "--dir", "../other/shop"]);
    assert!(sandbox.read(LOCAL).contains("AskUserQuestion"));
    assert_eq!(setup(&sandbox, &["claude-code", "--dir", "shop"])["changed"], json!([]));
}

/// As the first release wrote them, on someone's computer.
fn with_paths_to_commit() -> Sandbox {
    let sandbox = Sandbox::new();
    let server = json!({ "command": "/opt/dana/clarify", "args": ["mcp"], "env": { "CLARIFY_DATA_DIR": "/opt/dana/data" } });
    let hook = json!({ "type": "command", "command": "CLARIFY_DATA_DIR=/opt/dana/data /opt/dana/clarify hook claude-code" });
    let settings = json!({ "model": "mine", "hooks": { "PreToolUse": [{ "matcher": "AskUserQuestion", "hooks": [hook] }] }, "enabledMcpjsonServers": ["clarify"] });
    sandbox.write(".mcp.json", json!({ "mcpServers": { "clarify": server } }).to_string());
    sandbox.write(".claude/settings.json", settings.to_string());
    sandbox
}

#[test]
fn any_set_up_or_removal_takes_a_computers_paths_out_of_the_projects_files() {
    for flags in [&[][..], &["--user"], &["--remove"]] {
        let sandbox = with_paths_to_commit();
        setup(&sandbox, &[&["claude-code"], flags].concat());
        assert!(!sandbox.path(".mcp.json").exists());
        assert_eq!(read_json(&sandbox, ".claude/settings.json"), json!({ "model": "mine" }));
    }
    let sandbox = with_paths_to_commit();
    sandbox.rewrite(".mcp.json", r#""mcp""#, r#""mcp","--remote""#);
    setup(&sandbox, &["claude-code"]);
    assert_eq!(sandbox.read("../home/.claude.json").matches("--remote").count(), 1);
    ["init -q", "add -f ."].iter().for_each(|words| sandbox.git(words));
    assert_eq!(setup(&sandbox, &["claude-code"])["error"]["code"], "refused");
    assert!(sandbox.run(&["doctor"]).out.contains("is committed"));

    let sandbox = with_paths_to_commit();
    setup(&sandbox, &["claude-code", "--shared"]);
    let both = sandbox.read(".mcp.json") + &sandbox.read(".claude/settings.json");
    assert!(!both.contains("dana") && both.matches("\"hook\"").count() == 1, "{both}");
}

#[cfg(unix)]
#[test]
fn the_doctor_finds_what_is_broken_and_its_command_mends_it() {
    let mend = |sandbox: &Sandbox, dir: &str, cause: &str| {
        let problems = sandbox.json(1, &["doctor", "--dir", dir])["problems"].clone();
        assert!(each(&problems, "message")[0].contains(cause), "{problems}");
        let command = each(&problems, "command")[0].replacen(
            "clarify",
            program("clarify").to_str().unwrap(),
            1,
        );
        assert_eq!(Ran::of(sandbox.command("sh").args(["-c", &command])).code, 0);
        let after = sandbox.json(0, &["doctor", "--dir", dir]);
        assert_eq!(each(&after["problems"], "message"), NONE);
        assert_eq!(each(&after["set_up"], "agent"), ["claude-code"]);
    };
    let sandbox = with_paths_to_commit();
    sandbox.git("init -q");
    sandbox.write("shop/cart.txt", "");
    mend(&sandbox, "shop", "one computer's path");
    sandbox.rewrite("../home/.claude.json", program("clarify").to_str().unwrap(), "/old/clarify");
    mend(&sandbox, ".", "/old/clarify, which is gone");
    sandbox.rewrite(LOCAL, "AskUserQuestion", "Other");
    mend(&sandbox, ".", "hooks.PreToolUse");
    sandbox.rewrite("../home/.claude.json", "/data\"", "/other\"");
    mend(&sandbox, ".", "data folder");
    sandbox.write(LOCAL, "{\n oops");
    assert!(sandbox.run(&["doctor"]).out.contains("line 2"));

    // The link that a package manager keeps is what outlasts an upgrade.
    let sandbox = Sandbox::new();
    setup(&sandbox, &["cursor", "--shared"]);
    let mut doctor = sandbox.clarify(&["doctor"]);
    assert!(
        Ran::of(doctor.env("PATH", "/nowhere").env("TERM", "dumb"))
            .out
            .contains("not on your PATH")
    );
    std::fs::create_dir(sandbox.path("../bin")).unwrap();
    std::os::unix::fs::symlink(program("clarify"), sandbox.path("../bin/clarify")).unwrap();
    setup(&sandbox, &["kiro"]);
    assert!(sandbox.read(AGENTS[5].2).contains("/bin/clarify"));
    assert_eq!(each(&sandbox.json(0, &["doctor"])["set_up"], "scope"), ["shared", "user"]);
}

#[test]
fn the_persons_own_hooks_and_values_stay_and_an_old_path_is_replaced() {
    let sandbox = Sandbox::new();
    let own = json!({ "command": "say asked" });
    let settings = |hooks: Value| json!({ "hooks": { "PreToolUse": [{ "matcher": "AskUserQuestion", "hooks": hooks }] }, "env": { "CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS": "9" } });
    sandbox.write(
        LOCAL,
        format!("{:#}", settings(json!([own, { "command": "/old/clarify hook claude-code" }]))),
    );
    setup(&sandbox, &["claude-code"]);
    assert!(
        !sandbox.read(LOCAL).contains("/old/")
            && sandbox.read(LOCAL).matches("\"hook\"").count() == 1
    );
    setup(&sandbox, &["claude-code", "--remove"]);
    assert_eq!(sandbox.read(LOCAL), format!("{:#}", settings(json!([own]))));
}

#[test]
fn an_earlier_entry_keeps_its_comments_and_another_server_of_that_name_is_not_touched() {
    let sandbox = Sandbox::new();
    sandbox.write(CODEX, "# [mcp_servers.off]\n\n[mcp_servers.clarify]\n# above\ncommand = \"clarify\" # beside\nargs = [\"mcp\", \"--remote\"]\ntool_timeout_sec = 9000\n");
    setup(&sandbox, &["codex"]);
    assert!(
        ["# above", "# beside", "9000", "--remote", "env_vars"]
            .iter()
            .all(|kept| sandbox.read(CODEX).contains(kept))
    );
    setup(&sandbox, &["codex", "--remove"]);
    assert_eq!(sandbox.read(CODEX), "# [mcp_servers.off]\n");

    let own = r#"{"mcpServers": {"clarify": {"type": "http", "url": "https://example.com"}}}"#;
    sandbox.write(".mcp.json", own);
    assert_eq!(setup(&sandbox, &["claude-code", "--shared"])["error"]["code"], "refused");
    assert_eq!(
        (
            &setup(&sandbox, &["claude-code", "--shared", "--remove"])["changed"],
            sandbox.read(".mcp.json")
        ),
        (&json!([]), own.into())
    );
}

#[test]
fn a_file_that_cannot_be_parsed_is_left_alone_and_so_are_the_others() {
    for (agent, file, text, cause) in [
        ("claude-code", LOCAL, "{\n  \"a\": 1\n  \"b\": 2\n}", "line 2"),
        ("claude-code", LOCAL, "{ \"hooks\": [] }", "`hooks` is of another kind"),
        ("cursor", AGENTS[3].2, "[]", "no JSON object"),
        ("codex", CODEX, "a = 1\nb = = 2\n", "line 2: invalid TOML"),
        ("codex", CODEX, "mcp_servers = 3\n", "`mcp_servers.clarify` is of another kind"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(file, text);
        let message = setup(&sandbox, &[agent])["error"]["message"].to_string();
        assert!(message.contains("was left alone") && message.contains(cause), "{message}");
        assert!(sandbox.read(file) == text && !sandbox.path("../home/.claude.json").exists());
    }
}

#[test]
fn an_agent_that_has_deny_rules_gets_one_for_each_command_of_the_persons() {
    for (agent, file, rule) in [
        ("claude-code", LOCAL, r#""Bash(clarify decisions settle:*)""#),
        (
            "codex",
            "../home/.codex/rules/clarify.rules",
            r#"["clarify","decisions","settle"], decision = "forbidden""#,
        ),
        ("gemini", "../home/.gemini/policies/clarify.toml", r#""clarify decisions settle""#),
    ] {
        let sandbox = Sandbox::new();
        setup(&sandbox, &[agent]);
        let rules = sandbox.read(file);
        assert!(
            rules.contains(rule) && rules.contains("send") && !rules.contains("wait\""),
            "{rules}"
        );
        setup(&sandbox, &[agent, "--remove"]);
        assert!(!sandbox.path(file).exists());
    }
}
