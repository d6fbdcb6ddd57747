//! Checks the page with axe-core.

use serde_json::json;

use super::Window;
use crate::sandbox::repository;

impl Window {
    /// Fails on what axe-core finds serious in the page as it is.
    #[track_caller]
    pub fn expect_accessible(&self, name: &str) {
        assert!(self.rules_passed(name, "") > 5, "axe looked at nothing on {name}");
    }

    /// The same, by the only rules that a change of colours can break.
    #[track_caller]
    pub fn expect_legible(&self, name: &str) {
        let rules = "runOnly: ['color-contrast', 'link-in-text-block']";
        assert!(self.rules_passed(name, rules) > 0, "axe looked at nothing on {name}");
    }

    #[track_caller]
    fn rules_passed(&self, name: &str, options: &str) -> u64 {
        if self.eval("return 'axe' in window") == false {
            let axe = repository().join("ui/node_modules/axe-core/axe.min.js");
            self.eval(&std::fs::read_to_string(axe).unwrap());
        }
        self.rest();
        // Describing each element that passes would take most of the time.
        let findings = self.eval_async(&format!(
            "axe.run({{ resultTypes: ['violations'], selectors: false, {options} }})
                .then(({{ violations, passes }}) => done({{ passes: passes.length, serious: violations
                .filter(({{ impact }}) => impact === 'serious' || impact === 'critical')
                .map(({{ id, nodes }}) => [id, nodes[0].html, nodes[0].failureSummary]) }}))"
        ));
        assert_eq!(findings["serious"], json!([]), "on the screen {name}");
        findings["passes"].as_u64().unwrap()
    }
}
