//! Drives agents and a person through one annotation in any order, beside a model of who holds it and who has read what.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};
use serde_json::json;

use super::{claims, conversation, page, records, stuck, transition};
use crate::core::Workspace;
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::page_action::PageAction;
use crate::core::annotation::reply::NewReply;
use crate::core::annotation::{Actor, Annotation, AnnotationId, Status, attempts};
use crate::core::base::{ErrorKind, Result};
use crate::core::peers::Role;
use crate::core::project::Project;
use crate::core::store::Choice;
use crate::core::testing::{annotation, scratch_workspace, seeded};

#[derive(Clone, Copy, Debug)]
enum Move {
    AskForWork,
    Report,
    GiveUp,
    Read,
    Restart,
    Reply,
    Edit,
    Retry,
    Person(Action),
}

/// What an agent's own claim has come to.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tenure {
    Never,
    Holds,
    Finished,
    Lost,
}

struct Agent {
    server: Arc<Workspace>,
    tenure: Tenure,
    /// How many of the person's words it has been shown.
    knows: usize,
    has_given_up: bool,
}

struct World {
    project: Project,
    person: Arc<Workspace>,
    id: AnnotationId,
    agents: Vec<Agent>,
    status: Status,
    /// Each with whether it stays in the ticket. An edit replaces the one before it.
    words: Vec<(String, bool)>,
    setbacks: usize,
    is_failed: bool,
    /// The kinds of case that were met.
    reached: BTreeSet<&'static str>,
}

impl Agent {
    fn start(project: &Project) -> Self {
        let server = Workspace::open_on(project.clone(), Choice::Local).unwrap();
        server.presence.announce(Role::ServeMcp).unwrap();
        Self { server, tenure: Tenure::Never, knows: 0, has_given_up: false }
    }

    fn caller(&self) -> Caller {
        self.server.claimants.own(Actor::Agent, None, None)
    }

    fn take(&self, id: &AnnotationId, action: Action) -> Result<()> {
        transition::take(&self.server.queue, id, &Step::new(action, self.caller())).map(drop)
    }
}

impl World {
    fn stored(&self) -> Annotation {
        self.person.queue.get(&self.id).unwrap()
    }

    fn is_held(&self) -> bool {
        self.agents.iter().any(|agent| agent.tenure == Tenure::Holds)
    }

    fn end_claim(&mut self, status: Status, tenure: Tenure) {
        self.status = status;
        self.agents.iter_mut().filter(|agent| agent.tenure == Tenure::Holds).for_each(|holder| holder.tenure = tenure);
    }

    fn person_acts(&mut self) {
        (self.setbacks, self.is_failed) = (0, false);
        self.agents.iter_mut().for_each(|agent| agent.has_given_up = false);
    }

    fn say(&mut self, stays: bool) -> String {
        self.person_acts();
        let word = format!("word {}.", self.words.len());
        self.words.push((word.clone(), stays));
        word
    }

    fn ask_for_work(&mut self, who: usize) {
        let queue = Arc::clone(&self.agents[who].server.queue);
        let is_abandoned = self.status == Status::InProgress && !self.is_held();
        assert_eq!(stuck::return_abandoned(&queue).unwrap(), is_abandoned);
        if is_abandoned {
            self.reached.insert("abandoned");
            (self.status, self.setbacks) = (Status::Pending, self.setbacks + 1);
            self.is_failed = self.setbacks >= attempts::MAX_SETBACKS;
        }
        let is_withheld = self.is_failed && (self.agents[who].has_given_up || self.setbacks >= attempts::MAX_SETBACKS);
        let claimed = claims::take_next(&queue, &self.agents[who].caller(), |_| true).unwrap();
        assert_eq!(claimed.is_some(), self.status == Status::Pending && !is_withheld);
        self.reached.extend(is_withheld.then_some("withheld"));
        let Some(claimed) = claimed else { return };

        let ticket = self.person.presenter.ticket(&claimed);
        assert!(self.words.iter().all(|(word, stays)| !stays || ticket.contains(word)), "{ticket}");
        (self.status, self.is_failed) = (Status::InProgress, false);
        for agent in self.agents.iter_mut().filter(|agent| agent.tenure != Tenure::Never) {
            agent.tenure = Tenure::Lost;
        }
        (self.agents[who].tenure, self.agents[who].knows) = (Tenure::Holds, self.words.len());
    }

    fn report(&mut self, who: usize) {
        let agent = &self.agents[who];
        let unread = &self.words[agent.knows..];
        let outcome = agent.take(&self.id, Action::ClaimFix).map_err(|error| (error.kind, error.to_string()));
        match (agent.tenure, outcome) {
            // One that never claimed may be the holder's helper, or a successor. Tests of the binary tell them apart.
            (Tenure::Never, Err((kind, _))) if kind != ErrorKind::Unread => {}
            (Tenure::Never, Err(_)) => self.agents[who].knows = self.words.len(),
            (Tenure::Lost, Err((ErrorKind::ClaimLost, _))) => _ = self.reached.insert("lost"),
            (Tenure::Holds, Err((ErrorKind::Unread, message))) if !unread.is_empty() => {
                let latest = unread.last().into_iter();
                let mut due = unread.iter().filter(|(_, stays)| *stays).chain(latest);
                assert!(due.all(|(word, _)| message.contains(word)), "{message}");
                self.reached.insert("told");
                self.agents[who].knows = self.words.len();
            }
            (Tenure::Finished, Err((ErrorKind::Unread, _))) if self.status == Status::Pending => {
                _ = self.reached.insert("sent back")
            }
            (Tenure::Finished, Err((ErrorKind::WrongStatus, _))) if self.status != Status::Pending => {}
            (Tenure::Holds | Tenure::Finished, Ok(())) if unread.is_empty() => self.fixed(),
            (Tenure::Never, Ok(())) => self.fixed(),
            (tenure, outcome) => panic!("{tenure:?} with {unread:?} unread got {outcome:?}"),
        }
    }

    fn fixed(&mut self) {
        self.is_failed = false;
        self.end_claim(Status::FixedUnverified, Tenure::Finished);
    }

    fn give_up(&mut self, who: usize) {
        let agent = &self.agents[who];
        match agent.tenure {
            Tenure::Lost => assert_eq!(agent.take(&self.id, Action::Release).unwrap_err().kind, ErrorKind::ClaimLost),
            Tenure::Holds => {
                agent.take(&self.id, Action::Release).unwrap();
                if agent.knows == self.words.len() {
                    (self.agents[who].has_given_up, self.is_failed) = (true, true);
                    self.setbacks += 1;
                }
                self.end_claim(Status::Pending, Tenure::Finished);
            }
            Tenure::Never | Tenure::Finished => {}
        }
    }

    fn persons_step(&mut self, action: Action) {
        if !action.rule().from.contains(&self.status) {
            return;
        }
        let reason = (action.rule().to == Status::Pending).then(|| self.say(true));
        let step = Step { reason, ..Step::new(action, Caller::new(Actor::Designer, None, None)) };
        transition::take(&self.person.queue, &self.id, &step).expect("a person can always act");
        self.person_acts();
        self.end_claim(action.rule().to, Tenure::Lost);
    }

    fn make(&mut self, who: usize, next: Move) {
        let (queue, person) = (Arc::clone(&self.person.queue), Caller::new(Actor::Designer, None, None));
        match next {
            Move::AskForWork => self.ask_for_work(who),
            Move::Report => self.report(who),
            Move::GiveUp => self.give_up(who),
            Move::Read => {
                self.agents[who].server.claimants.note_read(&self.stored());
                self.agents[who].knows = self.words.len();
            }
            Move::Restart => {
                self.agents[who].server.presence.withdraw();
                self.agents[who] = Agent::start(&self.project);
            }
            Move::Reply => {
                let reply = NewReply { caller: person, message: self.say(true), question: false };
                conversation::reply(&queue, &self.id, &reply).unwrap();
            }
            Move::Edit => {
                let (previous, comment) = (self.stored().comment, self.say(false));
                let edit = json!({ "action": "edit", "operationId": "e", "previous": previous, "comment": comment });
                page::act(&queue, &self.id, PageAction::parse(&self.id, edit, None).unwrap(), Ok(())).unwrap();
            }
            Move::Retry => {
                assert_eq!(stuck::retry(&queue, &self.id, &person).unwrap().replayed, !self.is_failed);
                if self.is_failed {
                    self.person_acts();
                }
            }
            Move::Person(action) => self.persons_step(action),
        }
        let stored = self.stored();
        assert_eq!((stored.status, attempts::failure(&stored).is_some()), (self.status, self.is_failed));
    }
}

#[test]
fn no_word_and_no_work_is_lost_in_any_order() {
    let by_person = prop::sample::select(&[Action::Release, Action::Reject, Action::Verify, Action::Reopen][..]);
    let other = prop::sample::select(&[Move::Read, Move::Restart, Move::Reply, Move::Edit, Move::Retry][..]);
    let moves = prop_oneof![
        4 => Just(Move::AskForWork), 3 => Just(Move::Report), 2 => Just(Move::GiveUp), 3 => other, 4 => by_person.prop_map(Move::Person)
    ];
    let reached = parking_lot::Mutex::new(BTreeSet::new());
    let run = |moves: Vec<(usize, Move)>| {
        let (_folder, person) = scratch_workspace();
        let id = records::put(&person.queue, annotation("a"), None).unwrap().0.id;
        let project = person.project.clone();
        let agents = (0..3).map(|_| Agent::start(&project)).collect();
        let (status, words, seen) = (Status::Pending, Vec::new(), BTreeSet::new());
        let mut world =
            World { project, person, id, agents, status, words, setbacks: 0, is_failed: false, reached: seen };
        moves.into_iter().for_each(|(who, next)| world.make(who, next));
        reached.lock().extend(world.reached);
        Ok(())
    };
    let config = Config { cases: seeded().cases / 4, ..seeded() };
    TestRunner::new(config).run(&prop::collection::vec((0..3usize, moves), 1..80), run).unwrap();
    assert_eq!(Vec::from_iter(reached.into_inner()), ["abandoned", "lost", "sent back", "told", "withheld"]);
}
