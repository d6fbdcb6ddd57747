//! The sample files' paths, and texts that many tests start from.

use serde_json::Value;

pub const BILLING: &str = "subscription-billing/context/clarifications.md";
pub const RETURNS: &str = "warehouse-returns/context/clarifications.json";
pub const DECISIONS: &str = "support-routing/context/decisions.md";
pub const MISSION: &str = "audit-export/.mission/mission.md";
pub const PLAN: &str = "audit-export/.mission/plan.json";
/// Text that may be an answer, an optional question, and one that has no slot.
pub const UNCLEAR: &str = "# Kites\n\n## Question 1\nWhich sail do we stock?\n\nA) Paper\nB) Nylon\n\n\
    [Answer]:\n\nNylon, unless the school orders paper.\n\n## Question 2: Anything else? (optional)\n\n\
    [Answer]:\n\n## Question 3: Do we sell spare string?\n";
/// Two questions that need no answer, so that only a lost one blocks for long.
pub const KITES: &str = "### Q1: Sail\nWhich sail?\n\nA. Paper\nB. Nylon\nC. Silk\n\n**Answer:**\n\n\
    ### Q2: Tail\nWhich tail?\n\nA. Short\nB. Long\n\n**Answer:**\n";

/// A skill whose first question must be answered.
pub const DEALS: &str = "---\npriority_questions: [Q1]\n---\n\
    ### Q1: Approver\nWho approves a discount?\n\nA. Sales\nB. Finance\nC. Legal\nD. Nobody\nE. Both\n\n**Answer:**\n\n\
    ### Q2: Ceiling\nHow large may it be?\n\nA. Ten percent\nB. Any size\n\n**Recommendation:** A\n\n**Answer:**\n\n\
    ### Q3: Renewals\nDoes it carry over?\n\nA. Yes\nB. No\n\n**Answer:**\n";

/// An AI-DLC file with one question.
pub fn stage(title: &str, answer: &str) -> String {
    format!(
        "# {title}\n\n## Question 1\nWhich colour for {title}?\n\nA) Red\nB) Blue\n\n[Answer]:{answer}\n"
    )
}

/// What an agent asks through Clarify.
pub fn request() -> Value {
    let cards = serde_json::json!({ "text": "Cards", "description": "Costs 2% of each payment." });
    serde_json::json!({
        "title": "Checkout",
        "context": "The shop opens in **May**.",
        "questions": [
            { "text": "How long may a refund take?", "title": "Refunds", "must_answer": true, "choices": ["A week", "A month"], "recommendation": "A week — most shops do" },
            { "text": "Which ways to pay?", "multiple": true, "choices": [cards, "Invoice", "Cash"] },
        ],
    })
}
