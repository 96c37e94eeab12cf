//! Runs, stops, prompts and writes.

use super::*;

#[test]
fn a_run_is_sent_followed_and_forgotten() {
    Machine::attached().play([
        (run(RunOptions::default()), "send Start"),
        (opened(), "accept"),
        (event("turn/completed", turn("completed")), "finish, forget"),
    ]);
}

#[test]
fn a_stop_outlives_the_run_and_its_connection() {
    Machine::attached().play([
        (run(RunOptions::default()), "send Start"),
        (opened(), "accept"),
        (disconnected(), "fail Disconnected Received"),
        (StateInput::Stop(RUN), ""),
        (
            connected(Generation::Attach, "0.14.4"),
            "interrupt, resume with tools",
        ),
    ]);
}

#[test]
fn a_stop_without_an_answer_is_reported_as_unconfirmed() {
    Machine::attached()
        .play([
            (run(RunOptions::default()), "send Start"),
            (StateInput::Stop(RUN), "cancel"),
            (opened(), "accept, interrupt"),
        ])
        .expire_timer_after(5, "fail TurnCancelled Received unconfirmed");
}

#[test]
fn input_in_a_queue_that_has_stopped_is_withdrawn_before_its_run_says_so() {
    let options = RunOptions {
        if_busy: IfBusy::Enqueue,
        ..RunOptions::default()
    };
    let queued = Outcome::Sent(RUN, Ok(SendResponse::Queued(parse(entry()))));
    let paused = json!({"running": false, "queuePaused": true});
    let mut paused_queue = header(false, &[entry()]);
    paused_queue["runtime"] = paused;
    Machine::attached()
        .play([
            (event("turn/started", turn("running")), ""),
            (run(options), "send Enqueue"),
            (StateInput::Outcome(queued), "accept"),
            (event("turn/cancelled", turn("cancelled")), ""),
        ])
        .expire_timer_after(1, "read")
        .play([
            (
                StateInput::Outcome(Outcome::Read(Ok(parse(paused_queue)))),
                "remove",
            ),
            (
                StateInput::Outcome(Outcome::Removed(RUN, Ok(()))),
                "fail QueuePaused NotSent, forget",
            ),
        ]);
}

#[test]
fn input_that_no_one_follows_is_forgotten_when_its_queue_has_stopped() {
    let claim = StateInput::UntrackedInputAccepted(RUN, None, SendResponse::Queued(parse(entry())));
    Machine::with_handle(Generation::Attach, "0.14.4")
        .play([(StateInput::DropHandle(HANDLE), ""), (claim, "")])
        .expire_timer_after(30, "read")
        .play([(read_with_entry(), "")])
        .expire_timer_after(30, "read")
        .play([(read_with_entry(), "forget")]);
}

#[test]
fn queued_input_can_be_stopped_for_as_long_as_there_is_a_handle() {
    let claim = StateInput::UntrackedInputAccepted(RUN, None, SendResponse::Queued(parse(entry())));
    Machine::with_handle(Generation::Attach, "0.14.4")
        .play([(claim, "")])
        .expire_timer_after(30, "read")
        .play([(read_with_entry(), "")])
        .expire_timer_after(30, "read")
        .play([
            (read_with_entry(), ""),
            (StateInput::Stop(RUN), "remove, resume"),
        ]);
}

#[test]
fn a_turn_whose_end_was_read_has_a_gap_before_it_unless_one_has_just_come() {
    let delta = json!({"threadId": "thread", "turnId": "turn", "itemId": "item", "delta": "Hi"});
    let stored = || StateInput::Outcome(Outcome::End(RUN, Ok(Some(parse(turn("completed"))))));
    let rejoin = || {
        let options = RunOptions {
            is_streamed: true,
            is_first_turn_only: true,
            ..RunOptions::default()
        };
        StateInput::Run(RUN, Origin::Turn("turn".into()), Box::new(options))
    };
    Machine::subscribed().play([
        (rejoin(), "gap, accept, read end"),
        (stored(), "finish, forget"),
        (rejoin(), "gap, accept, read end"),
        (event("item/agentMessage/delta", delta), ""),
        (stored(), "gap, finish, forget"),
    ]);
}

#[test]
fn a_prompt_is_refused_only_once_its_turn_proves_to_be_ours() {
    Machine::attached().play([
        (run(RunOptions::default()), "send Start"),
        (approval(), "offer"),
        (StateInput::NoHandler(PROMPT), ""),
        // A handler that is restricted to our own runs may take it now.
        (opened(), "accept, offer"),
        (StateInput::NoHandler(PROMPT), "reply no"),
    ]);
}

#[test]
fn a_prompt_of_anothers_turn_is_handed_back_with_the_last_handle() {
    Machine::attached().play([
        (approval(), "offer"),
        (
            StateInput::HandlerResult(PROMPT, HandlerResult::from_error("dropped")),
            "",
        ),
        (StateInput::DropHandle(HANDLE), "reply error, unsubscribe"),
    ]);
}

#[test]
fn writes_are_serialized() {
    Machine::attached().play([
        (StateInput::AcquireWriteLock(Id(10)), "done"),
        (StateInput::AcquireWriteLock(Id(11)), ""),
        (StateInput::Dropped(Id(10)), "refuse Closed, done"),
    ]);
}

#[test]
fn queued_input_of_a_failed_run_stalls_though_no_turn_was_ever_heard() {
    let options = RunOptions {
        if_busy: IfBusy::Enqueue,
        idle_timeout: Some(Duration::from_secs(10)),
        interrupt_on_stall: true,
        ..RunOptions::default()
    };
    let queued = Outcome::Sent(RUN, Ok(SendResponse::Queued(parse(entry()))));
    let mut machine = Machine::attached();
    let busy = StateInput::Header(parse(header(true, &[])), machine.state.sequence());
    machine
        .play([
            (busy, ""),
            (run(options), "send Enqueue"),
            (StateInput::Outcome(queued), "accept"),
            (disconnected(), "fail Disconnected Received"),
            (connected(Generation::Attach, "0.14.4"), "resume with tools"),
        ])
        .expire_timer_after(10, "remove");
}

fn refuse(method: &str, code: ErrorCode) -> Error {
    Error::from_server(method, ErrorObject::new(code.into(), "refused"))
}

fn start_rejoining_run() -> Machine {
    let options = RunOptions {
        auto_rejoin: true,
        ..RunOptions::default()
    };
    let mut machine = Machine::attached();
    machine.play([
        (run(options), "send Start"),
        (opened(), "accept"),
        (disconnected(), ""),
    ]);
    machine
}

#[test]
fn a_stop_of_a_turn_that_has_ended_reads_its_result_at_once() {
    let refusal = refuse("turn/interrupt", ErrorCode::TURN_NOT_RUNNING);
    start_rejoining_run().play([
        (StateInput::Stop(RUN), ""),
        (
            connected(Generation::Attach, "0.14.4"),
            "interrupt, resume with tools",
        ),
        (
            StateInput::Outcome(Outcome::Interrupted(RUN, "turn".into(), Err(refusal))),
            "read end",
        ),
    ]);
}

#[test]
fn a_poll_that_preceded_the_resume_does_not_replace_the_one_after_it() {
    let mut machine = start_rejoining_run();
    machine.now += Duration::from_secs(60);
    machine.play([
        (
            connected(Generation::Attach, "0.14.4"),
            "read end, resume with tools",
        ),
        (resumed(false), ""),
        (StateInput::Outcome(Outcome::End(RUN, Ok(None))), "read end"),
    ]);
}

#[test]
fn a_stop_does_not_hide_that_the_server_received_the_input() {
    let failure = refuse("turn/start", ErrorCode::INTERNAL_ERROR);
    Machine::attached().play([
        (run(RunOptions::default()), "send Start"),
        (StateInput::Stop(RUN), "cancel"),
        (
            StateInput::Outcome(Outcome::Sent(RUN, Err(failure))),
            "fail TurnCancelled Received, forget",
        ),
    ]);
}

#[test]
fn a_stop_of_unlocated_input_does_not_expire_during_an_outage() {
    let lost = Error::new(ErrorKind::TimedOut, "no response");
    let unsupported = || Error::unsupported("reads");
    let mut machine = Machine::attached();
    machine.play([
        (run(RunOptions::default()), "send Start"),
        (
            StateInput::Outcome(Outcome::Sent(RUN, Err(lost))),
            "fail TimedOut Unknown, read",
        ),
        (StateInput::Outcome(Outcome::Read(Err(unsupported()))), ""),
        (disconnected(), ""),
        (StateInput::Stop(RUN), ""),
    ]);
    machine.now += Duration::from_secs(600);
    machine.play([
        (StateInput::Timer, ""),
        (connected(Generation::Attach, "0.14.4"), "resume with tools"),
        (resumed(false), "read"),
    ]);
}
