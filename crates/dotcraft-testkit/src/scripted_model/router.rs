//! Decides which script answers a request.
//!
//! A request names neither its thread nor its turn. One that continues a turn is recognized by its
//! history. One that starts a turn takes the next script, unless a `TestServer` has seen the turn
//! start and reserved a script for it. That keeps scripts in the order of the turns, also when
//! requests overtake each other or a turn is interrupted before its request.

use std::{
    collections::HashSet,
    sync::{Arc, Weak},
};

use dotcraft_wire::{ThreadId, TurnId, UserMessagePayload};
use parking_lot::Mutex;
use tokio::sync::mpsc;

use super::activity::{Activity, PendingOperation};
use crate::{
    Agent,
    agent::Script,
    chat::{Confinement, ModelRequest, Output, Session},
    state::Shared,
};

type TurnIds = (ThreadId, TurnId);

pub(crate) struct Router {
    pub(super) shared: Arc<Shared>,
    pub(crate) activity: Activity,
    confinement: Confinement,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    requests: Vec<ModelRequest>,
    sessions: Vec<Arc<Session>>,
    observed_turns: HashSet<TurnIds>,
    reservations: Vec<Reservation>,
    /// The sessions that began before their turn was observed, each with its input.
    unobserved: Vec<(String, Weak<Session>)>,
}

/// A turn that has started, and whose first request has not arrived.
struct Reservation {
    turn: TurnIds,
    /// The text parts of its input.
    texts: Vec<String>,
    /// `None` once the turn has ended. Its request may still be in flight.
    script: Option<Script>,
    /// The request that the server owes the model, until the turn ends.
    operation: Option<PendingOperation>,
}

/// Ranks how well the parts `texts` describe `input`, best first. The server may add to the parts.
fn rank_input(texts: &[String], input: &str) -> Option<u8> {
    let is_contained = texts.iter().all(|text| input.contains(text.trim()));
    is_contained.then(|| u8::from(texts.concat() != input))
}

impl Router {
    pub(super) fn new(shared: Arc<Shared>, confinement: Confinement) -> Self {
        Self {
            shared,
            activity: Activity::default(),
            confinement,
            state: Mutex::default(),
        }
    }

    pub(super) fn list_requests(&self) -> Vec<ModelRequest> {
        self.state.lock().requests.clone()
    }

    /// Passes a request to its turn's script, and returns the parts of the response.
    pub(super) fn route_request(
        self: &Arc<Self>,
        request: ModelRequest,
    ) -> mpsc::UnboundedReceiver<Output> {
        self.activity.record_message();
        let (response, receiver) = mpsc::unbounded_channel();
        let is_standalone = self.shared.checks.lock().standalone;
        let mut state = self.state.lock();
        if !is_standalone {
            state.requests.push(request.clone());
        }

        // Guidance, and notices that waited in a paused queue, may follow the input of a new turn.
        let (notices, mut inputs): (Vec<_>, Vec<_>) = request
            .list_new_inputs()
            .into_iter()
            .partition(|it| it.starts_with("<task_notification>"));
        let (mut reservation, mut guidance) = (None, Vec::new());
        for index in (0..inputs.len()).rev() {
            // The input of a turn that has ended remains in the history.
            reservation = state.take_reservation(&inputs[index], index + 1 == inputs.len());
            if reservation.is_some() {
                guidance = inputs.split_off(index + 1);
                break;
            }
        }
        let input = inputs.pop().or(notices.into_iter().next_back());
        let sub_agent = input.as_deref().filter(|_| reservation.is_none());
        let sub_agent =
            sub_agent.and_then(|input| self.shared.scripts.lock().take_sub_agent(input));

        let previous = state.sessions.iter().find(|it| it.is_followed_by(&request));
        if let Some(session) = previous.filter(|_| reservation.is_none() && sub_agent.is_none()) {
            if !session.is_interrupted_in(&request) {
                session.resume(request, response);
                return receiver;
            }
            session.end();
        }

        // A turn may start without input.
        if input.is_none() {
            reservation = state.take_reservation("", false);
        }
        let input = input.unwrap_or_default();
        let session = Arc::new(Session::new(request, response, self.confinement.clone()));
        session.add_guidance(guidance);
        let script = match reservation {
            Some(Reservation { script: None, .. }) => return receiver,
            Some(Reservation { turn, script, .. }) => {
                let _ = session.turn.set(turn);
                script
            }
            None => {
                if !is_standalone {
                    state
                        .unobserved
                        .push((input.clone(), Arc::downgrade(&session)));
                }
                sub_agent
            }
        };
        state.sessions.push(session.clone());
        let play = Agent::play_session(self.shared.clone(), session.clone(), input, script);
        let router = Arc::downgrade(self);
        tokio::spawn(async move {
            play.await;
            session.end();
            if let Some(router) = router.upgrade() {
                router
                    .state
                    .lock()
                    .sessions
                    .retain(|it| !Arc::ptr_eq(it, &session));
            }
        });
        receiver
    }

    /// Reserves a script for a turn, unless the turn was reported before or has one already.
    pub(crate) fn on_turn_started(&self, turn: TurnIds, texts: Vec<String>) {
        let mut state = self.state.lock();
        if !state.observed_turns.insert(turn.clone()) {
            return;
        }
        let unobserved = state.unobserved.iter().enumerate();
        let ranked =
            unobserved.filter_map(|(index, (input, _))| Some((rank_input(&texts, input)?, index)));
        if let Some((_, index)) = ranked
            .filter(|(rank, _)| *rank == 0 || !texts.is_empty())
            .min()
        {
            if let Some(session) = state.unobserved.remove(index).1.upgrade() {
                let _ = session.turn.set(turn);
            }
            return;
        }
        let input = texts.concat();
        let sub_agent = self.shared.scripts.lock().take_sub_agent(&input);
        let script = sub_agent.unwrap_or_else(|| {
            Script::take_next(&self.shared, &turn.0, &UserMessagePayload::new(input))
        });
        state.reservations.push(Reservation {
            turn,
            texts,
            script: Some(script),
            operation: Some(self.activity.begin_operation()),
        });
    }

    pub(crate) fn on_turn_ended(&self, turn: TurnIds) {
        let mut state = self.state.lock();
        let reservation = state.reservations.iter_mut().find(|it| it.turn == turn);
        let unplayed = reservation.map(|it| (it.script.take(), it.operation.take()));
        if let Some(session) = state.find_session(&turn) {
            session.end();
        }
        state.observed_turns.insert(turn);
        // A script owns values of the test, whose destructors must not run under the lock.
        drop((state, unplayed));
    }

    pub(crate) fn find_session(&self, turn: &TurnIds) -> Option<Arc<Session>> {
        self.state.lock().find_session(turn).cloned()
    }

    /// Ends every turn, because the server or the model is stopping.
    pub(crate) fn end_turns(&self) {
        let mut state = self.state.lock();
        state.sessions.drain(..).for_each(|session| session.end());
        state.unobserved.clear();
        let unplayed = std::mem::take(&mut state.reservations);
        drop((state, unplayed));
    }
}

impl State {
    fn find_session(&self, turn: &TurnIds) -> Option<&Arc<Session>> {
        self.sessions.iter().find(|it| it.turn.get() == Some(turn))
    }

    fn take_reservation(&mut self, input: &str, includes_ended: bool) -> Option<Reservation> {
        let ranked = self
            .reservations
            .iter()
            .enumerate()
            .filter_map(|(index, reservation)| {
                let (rank, has_ended) = (
                    rank_input(&reservation.texts, input)?,
                    reservation.script.is_none(),
                );
                (!has_ended || includes_ended && rank == 0).then_some((has_ended, rank, index))
            });
        let (.., index) = ranked.min()?;
        Some(self.reservations.remove(index))
    }
}
