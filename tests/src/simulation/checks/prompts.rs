//! Guarantee 7: the client answers a prompt once, and decides nothing in another client's turn.

use dotcraft_testkit::Release;

use super::{CheckResult, Record, ensure};
use crate::simulation::{
    journal::{Entry, Event, HandlerEvent},
    plan::{Action, Approver, Prompt},
    store::Stored,
};

pub(super) fn a_prompt_is_answered_at_most_once(record: &Record<'_>) -> CheckResult {
    for reply in record.journal.iter().filter_map(Entry::written) {
        let is_stray = reply.is_response() && reply.request.is_none();
        ensure!(
            !is_stray,
            "c{} answered {reply}, which is not open",
            reply.client
        );
    }
    Ok(())
}

/// A reply to a prompt that is settled already decides nothing, and 0.5 needs one to go on. After
/// 0.5 an error decides nothing either: it is how a client abstains.
pub(super) fn nothing_is_decided_for_others(record: &Record<'_>) -> CheckResult {
    for entry in record.journal {
        let Event::Decides(reply) = &entry.event else {
            continue;
        };
        if reply.is_error && record.fixture.plan.release > Release::V0_5_9 {
            continue;
        }
        let prompt = reply.request.as_deref().expect("it answers a prompt");
        let (client, turn) = (reply.client, prompt.turn.as_ref());
        let accepted = record.journal[..entry.index].iter().any(|entry| {
            matches!(&entry.event, Event::Prompt(by, HandlerEvent::Accepted, id)
                if *by == client && Some(id) == prompt.prompt.as_ref())
        });
        let is_ours = (record.list_steps_for(prompt))
            .any(|result| result.chosen.or(result.input.turn.as_ref()) == turn);
        let own_results = record
            .results
            .iter()
            .filter(|it| it.step.client == client && !it.input.joined);
        let is_delegated = own_results
            .flat_map(|result| record.list_delegated_turns(result))
            .any(|(sub_agent, delegated)| prompt.is_about(sub_agent) && turn == Some(delegated));
        let accepts = reply.decision.as_deref() == Some("accept");
        ensure!(
            accepted || (is_ours || is_delegated) && !accepts,
            "c{client} sent {reply} in {turn:?}"
        );
    }
    Ok(())
}

pub(super) fn an_unhandled_prompt_of_our_own_turn_is_refused(record: &Record<'_>) -> CheckResult {
    for result in record
        .results
        .iter()
        .filter(|result| result.ended.is_none())
    {
        let Action::Run(_, script) = result.step.action else {
            continue;
        };
        let approver = record.fixture.plan.clients[result.step.client].approver;
        let is_left_open = script.prompt == Some(Prompt::Approval)
            && matches!(
                approver,
                Some((Approver::Abstains | Approver::NeverAnswers, _))
            );
        let is_shown = record
            .list_views_for(result)
            .any(|view| view.ended.is_none());
        if result.input.running && !result.input.joined && !is_left_open && !is_shown {
            let children = record.list_delegated_turns(result);
            let children: Vec<_> = children
                .map(|(id, _)| Stored::read(&record.fixture.fake, id))
                .collect();
            let mut threads = children.iter().chain([&record.stored[result.step.thread]]);
            let prompt = threads.find_map(Stored::open_prompt);
            ensure!(prompt.is_none(), "#{} waits on {prompt:?}", result.id);
        }
    }
    Ok(())
}

pub(super) fn an_idle_sub_agent_is_not_followed(record: &Record<'_>) -> CheckResult {
    let fixture = record.fixture;
    let sub_agents = record.sub_agents.iter().flatten();
    for Stored { header, .. } in sub_agents.filter(|it| it.is_idle()) {
        let feed_count = fixture.fake.feed_count(&header.id);
        ensure!(feed_count == 0, "{} has {feed_count} feeds", header.id);
    }
    Ok(())
}
