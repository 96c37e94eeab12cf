//! The approvals of a report.

use std::fmt;

use dotcraft_wire::{ApprovalDecision, ApprovalType, SessionItem};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{
    excerpt::Excerpt,
    source::{Source, collect_in_order},
};
use crate::transcript::Redactor;

/// A request for approval, with the decision of whichever client answered it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Approval {
    /// The kind of resource, such as a file or the shell.
    pub kind: ApprovalType,
    /// For a file, `read`, `write`, `edit` or `list`. For the shell, the command.
    pub operation: String,
    /// The path of the file, or the working directory of the command.
    pub target: String,
    /// Why the operation needs approval.
    pub reason: String,
    /// `None` if the turn ended without one.
    pub decision: Option<ApprovalDecision>,
    /// The path of the sub-agent that requested it.
    pub sub_agent: Option<String>,
}

pub(super) fn list_approvals(sources: &[Source<'_>], redactor: &Redactor) -> Vec<Approval> {
    collect_in_order(sources, |source| {
        let responses = source
            .items
            .iter()
            .filter_map(SessionItem::approval_response);
        let decisions = FxHashMap::from_iter(responses.map(|it| (&it.request_id, &it.decision)));
        let approvals = source.items.iter().filter_map(|item| {
            let request = item.approval_request()?;
            let approval = Approval {
                kind: request.approval_type.clone(),
                operation: redactor.redact(&request.operation),
                target: redactor.redact(&request.target),
                reason: redactor.redact(&request.reason),
                decision: decisions.get(&request.request_id).copied().cloned(),
                sub_agent: source.sub_agent.map(str::to_owned),
            };
            Some((item, approval))
        });
        approvals.collect()
    })
}

impl fmt::Display for Approval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decision = self
            .decision
            .as_ref()
            .map_or("no decision", |it| it.as_str());
        let [operation, target, decision] = [&*self.operation, &self.target, decision].map(Excerpt);
        write!(f, "{operation} [{target}] ({decision})")
    }
}
