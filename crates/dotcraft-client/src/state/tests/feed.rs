//! The feed, and the binding of tools.

use super::*;

#[test]
fn an_unsubscribe_waits_for_the_resume_before_it() {
    Machine::with_handle(Generation::Attach, "0.14.4").play([
        (resume_with_tool("a"), "resume with tools"),
        (StateInput::Dropped(RESUME), ""),
        (StateInput::DropHandle(HANDLE), ""),
        (resumed(false), "unsubscribe"),
    ]);
}

#[test]
fn an_unsubscribe_that_was_never_sent_is_made_again() {
    let unsent = Error::not_sent(ErrorKind::TimedOut, "no slot");
    let mut machine = Machine::attached();
    machine.play([
        (StateInput::DropHandle(HANDLE), "unsubscribe"),
        (
            StateInput::Outcome(Outcome::Unsubscribed(Err(unsent))),
            "unsubscribe",
        ),
        (StateInput::Outcome(Outcome::Unsubscribed(Ok(()))), ""),
    ]);
    assert!(machine.state.is_unused());
}

#[test]
fn new_tools_wait_for_the_running_turn_even_if_no_one_listens() {
    Machine::attached().play([
        (event("turn/started", turn("running")), ""),
        (resume_with_tool("b"), "resume"),
        (resumed(true), "done"),
        (StateInput::Unlisten(HANDLE), ""),
        (
            event("turn/completed", turn("completed")),
            "resume with tools",
        ),
        (resumed(false), "unsubscribe"),
    ]);
}

#[test]
fn the_end_of_a_turn_that_began_during_an_outage_frees_the_thread() {
    let mut earlier = turn("running");
    earlier["turn"]["id"] = "earlier".into();
    Machine::subscribed().play([
        (event("turn/started", earlier), ""),
        (disconnected(), ""),
        (
            connected(Generation::Subscribe, "0.5.9"),
            "subscribe and resume with tools",
        ),
        (subscribed(), ""),
        (resumed(true), "list sub-agents"),
        (resume_with_tool("b"), "resume"),
        (resumed(true), "done"),
        (
            event("turn/cancelled", turn("cancelled")),
            "resume with tools",
        ),
    ]);
}

#[test]
fn tools_are_bound_again_after_an_archiving_that_went_unheard() {
    Machine::subscribed().play([(
        lifecycle("archived", "active"),
        "subscribe and resume with tools",
    )]);
}

#[test]
fn tools_are_bound_again_if_that_was_done_before_the_feed_opened() {
    Machine::with_handle(Generation::Subscribe, "0.5.9").play([
        (resume_with_tool("a"), "subscribe and resume with tools"),
        (resumed(false), ""),
        // A turn may have begun unheard, too.
        (subscribed(), "resume"),
        (resumed(false), "resume with tools"),
        (resumed(false), "done"),
    ]);
}

#[test]
fn input_that_waits_to_be_written_waits_for_the_tools_that_an_archiving_took() {
    let thread = || json!({"threadId": "thread"});
    let withdrawn = Outcome::Sent(RUN, Err(Error::not_sent(ErrorKind::Closed, "withdrawn")));
    Machine::attached().play([
        (run(RunOptions::default()), "send Start"),
        (event("thread/archived", thread()), "cancel"),
        (StateInput::Outcome(withdrawn), "resume with tools"),
        (resumed(false), "send Start"),
    ]);
}

#[test]
fn a_resume_that_would_take_a_new_turns_tools_is_made_again_without_them() {
    let withdrawn = Error::not_sent(ErrorKind::Closed, "withdrawn");
    Machine::attached().play([
        (resume_with_tool("b"), "resume with tools"),
        (event("turn/started", turn("running")), "cancel"),
        (
            StateInput::Outcome(Outcome::Resumed(Err(withdrawn))),
            "resume",
        ),
        (resumed(true), "done"),
        (
            event("turn/completed", turn("completed")),
            "resume with tools",
        ),
    ]);
}

#[test]
fn a_thread_that_is_archived_at_a_reconnection_is_listened_to_for_its_return() {
    Machine::subscribed().play([
        (disconnected(), ""),
        (
            connected(Generation::Subscribe, "0.5.9"),
            "subscribe and resume with tools",
        ),
        // It may have been unarchived between the refusal and the subscribe.
        (refused_as_archived(), ""),
        (subscribed(), "subscribe and resume with tools"),
        (refused_as_archived(), ""),
        (subscribed(), ""),
        (
            lifecycle("archived", "active"),
            "subscribe and resume with tools",
        ),
    ]);
}

#[test]
fn a_refusal_that_the_unarchiving_has_overtaken_is_not_final() {
    let thread = || json!({"threadId": "thread"});
    Machine::attached().play([
        (event("thread/archived", thread()), ""),
        (run(RunOptions::default()), "resume with tools"),
        (event("thread/unarchived", thread()), ""),
        (refused_as_archived(), "resume with tools"),
        (resumed(false), "send Start, read"),
    ]);
}

#[test]
fn a_resume_that_the_turns_end_has_overtaken_leaves_the_thread_free() {
    Machine::subscribed().play([
        (event("turn/started", turn("running")), ""),
        (resume_with_tool("b"), "resume"),
        (event("turn/completed", turn("completed")), ""),
        (resumed(true), "resume with tools"),
    ]);
}

#[test]
fn a_read_that_the_turns_start_has_overtaken_leaves_the_turn_its_tools() {
    let mut machine = Machine::subscribed();
    let read = StateInput::Header(parse(header(false, &[])), machine.state.sequence());
    machine.advance_clock().play([
        (event("turn/started", turn("running")), ""),
        (read, ""),
        (resume_with_tool("a"), "resume"),
    ]);
}

#[test]
fn a_start_that_is_answered_after_a_later_turn_leaves_the_thread_free() {
    let next = |status| {
        let mut next = turn(status);
        next["turn"]["id"] = "next".into();
        next
    };
    Machine::subscribed().play([
        (run(RunOptions::default()), "send Start"),
        (event("turn/started", turn("running")), ""),
        (event("turn/completed", turn("completed")), ""),
        (event("turn/started", next("running")), ""),
        (event("turn/completed", next("completed")), ""),
        (opened(), "accept, finish, forget"),
        (resume_with_tool("b"), "resume with tools"),
    ]);
}

#[test]
fn a_late_answer_to_a_start_does_not_make_an_earlier_turn_the_running_one() {
    let second = |status| {
        let mut second = turn(status);
        second["turn"]["id"] = "turn_002".into();
        second
    };
    Machine::subscribed().play([
        (event("turn/started", second("running")), ""),
        (event("turn/cancelled", second("cancelled")), ""),
        (
            StateInput::UntrackedInputAccepted(RUN, None, SendResponse::Opened("turn_001".into())),
            "read end",
        ),
        (resume_with_tool("b"), "resume with tools"),
    ]);
}

#[test]
fn a_resume_with_new_tools_waits_for_input_that_is_on_its_way() {
    Machine::attached().play([
        (run(RunOptions::default()), "send Start"),
        (resume_with_tool("b"), ""),
        (opened(), "accept, resume"),
    ]);
}

#[test]
fn a_replay_that_an_archiving_has_overtaken_does_not_wait_forever() {
    Machine::subscribed().play([
        (catch_up(), "unsubscribe"),
        (
            StateInput::Outcome(Outcome::Unsubscribed(Ok(()))),
            "subscribe",
        ),
        (lifecycle("active", "archived"), ""),
        (subscribed(), "subscribe and resume with tools"),
        (subscribed(), ""),
        (refused_as_archived(), "refuse Server"),
    ]);
}

#[test]
fn tools_are_not_replaced_while_a_start_is_overdue() {
    let overdue = Outcome::SendTimedOut(RUN, Error::new(ErrorKind::TimedOut, "no answer"));
    Machine::attached().play([
        (run(RunOptions::default()), "send Start"),
        (StateInput::Outcome(overdue), "fail TimedOut Unknown"),
        (resume_with_tool("b"), "resume"),
    ]);
}

#[test]
fn a_run_waits_for_a_replay_that_would_repeat_its_events() {
    Machine::subscribed().play([
        (resume_with_tool("a"), "resume with tools"),
        (catch_up(), ""),
        (run(RunOptions::default()), ""),
        (resumed(false), "unsubscribe"),
        (
            StateInput::Outcome(Outcome::Unsubscribed(Ok(()))),
            "subscribe",
        ),
        (subscribed(), "done, resume"),
        (resumed(false), "resume with tools"),
        (resumed(false), "send Start, done"),
    ]);
}

#[test]
fn a_subscriber_that_a_second_archiving_leaves_behind_gets_its_gap() {
    let subscribe = StateInput::Subscribe {
        id: Id(10),
        handle: HANDLE,
        catch_up: false,
    };
    Machine::subscribed().play([
        (subscribe, "done"),
        (lifecycle("active", "archived"), ""),
        (
            lifecycle("archived", "active"),
            "subscribe and resume with tools",
        ),
        (lifecycle("active", "archived"), ""),
        (subscribed(), ""),
        (refused_as_archived(), "subscribe and resume with tools"),
        (subscribed(), ""),
        (refused_as_archived(), "gap, done"),
    ]);
}

/// A start that finds no subscription sends its turn's events itself, and a later one doubles them.
#[test]
fn the_feed_stays_open_until_a_start_is_answered() {
    let overdue = Outcome::SendTimedOut(RUN, Error::new(ErrorKind::TimedOut, "no answer"));
    for failure in [StateInput::Outcome(overdue), StateInput::Timer] {
        let options = RunOptions {
            idle_timeout: Some(Duration::from_millis(1)),
            ..RunOptions::default()
        };
        Machine::subscribed()
            .play([(run(options), "send Start")])
            .advance_clock()
            .play([
                (failure, "fail TimedOut Unknown"),
                (catch_up(), "refuse Unsupported"),
                (StateInput::DropHandle(HANDLE), ""),
                (opened(), "read end, forget, unsubscribe"),
            ]);
    }
}

#[test]
fn a_header_that_the_queues_events_have_overtaken_does_not_bring_an_entry_back() {
    let stale = || header(true, &[entry()]);
    for is_broadcast in [false, true] {
        let mut machine = Machine::attached();
        let header = match is_broadcast {
            true => event("thread/updated", json!({"thread": stale()})),
            false => StateInput::Header(parse(stale()), machine.state.sequence()),
        };
        let emptied = json!({"threadId": "thread", "queuedInputs": []});
        machine.advance_clock().play([
            (event("turn/started", turn("running")), ""),
            (event("thread/queue/updated", emptied), ""),
            (header, ""),
            (event("turn/completed", turn("completed")), ""),
            (resume_with_tool("b"), "resume with tools"),
        ]);
    }
}

#[test]
fn tools_do_not_wait_forever_on_a_turn_that_was_only_expected() {
    let queue = json!({"threadId": "thread", "queuedInputs": [entry()]});
    Machine::subscribed()
        .play([
            (event("turn/started", turn("running")), ""),
            (event("thread/queue/updated", queue), ""),
            (resume_with_tool("b"), "resume"),
            (event("turn/completed", turn("completed")), ""),
            (resumed(true), "done"),
        ])
        .expire_timer_after(30, "read")
        .play([(read_with_entry(), "resume with tools")]);
}
