use serde_json::{Value, json};

use crate::mcp::Mcp;
use crate::sandbox::{Ran, Sandbox, list, request};

const CODEX: &str = "home/config.toml";
const AGENTS: [(&str, &str, &str); 7] = [
    ("claude-code", ".mcp.json", "mcpServers"),
    ("codex", CODEX, "mcp_servers"),
    ("gemini", ".gemini/settings.json", "mcpServers"),
    ("cursor", ".cursor/mcp.json", "mcpServers"),
    ("vscode", ".vscode/mcp.json", "servers"),
    ("kiro", ".kiro/settings/mcp.json", "mcpServers"),
    ("opencode", "opencode.json", "mcp"),
];

fn setup(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    let mut command = sandbox.clarify(&[&["setup", "--json"], arguments].concat());
    command.envs(["CODEX_HOME", "GEMINI_CLI_HOME"].map(|name| (name, sandbox.path("home"))));
    serde_json::from_str(&Ran::of(&mut command).out).unwrap()
}

#[test]
fn each_agent_is_set_up_once_and_keeps_all_else_byte_for_byte() {
    for (agent, file, key) in AGENTS {
        let own = match file {
            CODEX => format!("# Mine\nmodel = 'm'  # fast\n\n[{key}.own]\ncommand = \"own\"\n"),
            _ => format!(
                "{{\n\t// Mine\n\t\"{key}\": {{\n\t\t\"own\": {{ \"command\": \"own\" }}, /* fast */\n\t}},\n\t\"n\": 1.0\n}}\n"
            ),
        };
        for own in [format!("\u{feff}{}", own.replace('\n', "\r\n")), own] {
            let sandbox = Sandbox::new();
            sandbox.write(file, &own);
            let planned = setup(&sandbox, &[agent, "--dry-run"]);
            assert_eq!(
                (&planned["changed"][0], sandbox.read(file)),
                (&json!(sandbox.path(file)), own.clone())
            );
            assert_eq!(setup(&sandbox, &[agent]), planned);
            let text = sandbox.read(file);
            assert!(
                ["Mine", "fast", "\"own\"", "CLARIFY_DATA_DIR"]
                    .iter()
                    .all(|kept| text.contains(kept)),
                "{text}"
            );
            assert_eq!(
                (&setup(&sandbox, &[agent])["changed"], sandbox.read(file)),
                (&json!([]), text)
            );
            setup(&sandbox, &[agent, "--remove"]);
            assert_eq!(sandbox.read(file), own);
        }
    }
}

#[test]
fn what_is_written_starts_a_server_for_that_project_and_is_removed_without_a_trace() {
    for (agent, file, key) in AGENTS.into_iter().filter(|(_, file, _)| *file != CODEX) {
        let sandbox = Sandbox::new();
        setup(&sandbox, &[agent]);
        let server = &serde_json::from_str::<Value>(&sandbox.read(file)).unwrap()[key]["clarify"];
        let words = server["command"].as_array().cloned().unwrap_or_else(|| {
            [&server["command"]].into_iter().chain(list(&server["args"])).cloned().collect()
        });
        let mut command = sandbox.command(words[0].as_str().unwrap());
        command.args(words[1..].iter().map(|word| word.as_str().unwrap())).arg("--no-window");
        let mut asked = request();
        asked["wait_seconds"] = 0.into();
        Mcp::start(command).call("ask_questions", asked);
        assert_eq!(sandbox.json(0, &["list"])["projects"][0]["name"], "Projects");
        setup(&sandbox, &[agent, "--remove"]);
        assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0, "{agent}");
    }
}

#[test]
fn the_persons_own_hooks_and_values_stay_and_an_old_path_is_replaced() {
    const FILE: &str = ".claude/settings.json";
    let sandbox = Sandbox::new();
    let own = json!({ "command": "say asked" });
    let settings = |hooks: Value| json!({ "hooks": { "PreToolUse": [{ "matcher": "AskUserQuestion", "hooks": hooks }] }, "env": { "CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS": "9" } });
    sandbox.write(
        FILE,
        format!("{:#}", settings(json!([own, { "command": "/old/clarify hook claude-code" }]))),
    );
    setup(&sandbox, &["claude-code"]);
    assert!(
        !sandbox.read(FILE).contains("/old/")
            && sandbox.read(FILE).matches("hook claude-code").count() == 1
    );
    setup(&sandbox, &["claude-code", "--remove"]);
    assert_eq!(sandbox.read(FILE), format!("{:#}", settings(json!([own]))));
}

#[test]
fn an_earlier_entry_keeps_its_comments_and_another_server_of_that_name_is_not_touched() {
    let sandbox = Sandbox::new();
    sandbox.write(CODEX, "# [mcp_servers.off]\n\n[mcp_servers.clarify]\n# above\ncommand = \"clarify\" # beside\ntool_timeout_sec = 9000\n");
    setup(&sandbox, &["codex"]);
    assert!(
        ["# above", "# beside", "9000", "env_vars"]
            .iter()
            .all(|kept| sandbox.read(CODEX).contains(kept))
    );
    setup(&sandbox, &["codex", "--remove"]);
    assert_eq!(sandbox.read(CODEX), "# [mcp_servers.off]\n");

    let own = r#"{"mcpServers": {"clarify": {"type": "http", "url": "https://example.com"}}}"#;
    sandbox.write(".mcp.json", own);
    assert_eq!(setup(&sandbox, &["claude-code"])["error"]["code"], "refused");
    assert_eq!(
        (&setup(&sandbox, &["claude-code", "--remove"])["changed"], sandbox.read(".mcp.json")),
        (&json!([]), own.into())
    );
}

#[test]
fn a_file_that_cannot_be_parsed_is_left_alone_and_so_are_the_others() {
    for (agent, file, text, cause) in [
        ("claude-code", ".claude/settings.json", "{\n  \"a\": 1\n  \"b\": 2\n}", "line 2"),
        ("claude-code", ".claude/settings.json", "{ \"hooks\": [] }", "`hooks` is of another kind"),
        ("cursor", ".cursor/mcp.json", "[]", "no JSON object"),
        ("codex", CODEX, "a = 1\nb = = 2\n", "line 2: invalid TOML"),
        ("codex", CODEX, "mcp_servers = 3\n", "`mcp_servers.clarify` is of another kind"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(file, text);
        let message = setup(&sandbox, &[agent])["error"]["message"].to_string();
        assert!(message.contains("was left alone") && message.contains(cause), "{message}");
        assert!(sandbox.read(file) == text && !sandbox.path(".mcp.json").exists());
    }
}

#[test]
fn an_agent_that_has_deny_rules_gets_one_for_each_command_of_the_persons() {
    for (agent, file, rule) in [
        ("claude-code", ".claude/settings.json", r#""Bash(clarify decisions settle:*)""#),
        (
            "codex",
            "home/rules/clarify.rules",
            r#"["clarify","decisions","settle"], decision = "forbidden""#,
        ),
        ("gemini", "home/.gemini/policies/clarify.toml", r#""clarify decisions settle""#),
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
