//! A hosted game: its referee and its seating, to and from what is stored. It does no I/O.

use std::collections::HashSet;

use turnchart_ai::Playable;
use turnchart_game::{Match, Seat, Setup};
use turnchart_referee::{Referee, Viewer};

use crate::failure::{Failure, guarded};
use crate::secrets;
use crate::store::{Entry, Header, Phase, Player, Record, Seating};

pub struct Game {
    pub playable: Playable,
    pub referee: Referee,
    pub seating: Seating,
    /// The uptime of the latest change.
    pub changed: u64,
    /// A table that the changes yet to be stored open: a rematch.
    pub opened: Option<Box<Entry>>,
    /// The requests that were carried out.
    done: HashSet<(Player, String)>,
    stored_seating: Seating,
    /// The stored phase, and whether the table is stored as due at some time.
    stored_schedule: Option<(Phase, bool)>,
}

fn start(playable: Playable, setup: Setup) -> Result<Match, String> {
    guarded(|| Match::new(playable.definition(), setup))?.map_err(|error| error.to_string())
}

impl Game {
    fn new(playable: Playable, game: Match) -> Self {
        Self {
            playable,
            referee: Referee::new(game, 0).with_changes().waiting(),
            seating: Seating::default(),
            changed: 0,
            opened: None,
            done: HashSet::new(),
            stored_seating: Seating::default(),
            stored_schedule: None,
        }
    }

    /// All that is to be stored of a new table.
    pub fn open(
        playable: Playable,
        setup: Setup,
        players: Vec<Option<Player>>,
        (maker, listed): (Player, bool),
        now: u64,
    ) -> Result<Entry, Failure> {
        let definition = playable.definition();
        let keyed = start(playable, setup.key(secrets::random()?)).map_err(Failure::refused)?;
        let mut setup = keyed.setup().clone();
        // Without chance the key would only clutter the script.
        if !keyed.has_chance() && !definition.has_secrets() {
            setup = definition.without_secrets(&setup);
        }
        let (game, rules) = (definition.name().to_owned(), definition.version());
        let header = Header { game, rules, options: setup.options, seats: setup.seats };
        let mut game = Self::new(playable, keyed);
        game.seating.players = players;
        game.begin_if_full(now);
        let entry = game.take_entry(&secrets::text::<8>()?, None, now);
        Ok(Entry {
            opening: Some((header, maker, listed)),
            ..entry.ok_or_else(Failure::unavailable)?
        })
    }

    /// The game before its first change, or why it cannot be had.
    pub fn of(playable: Playable, header: Header) -> Result<Self, String> {
        let Header { game, rules, options, seats } = header;
        let version = playable.definition().version();
        if rules != version {
            return Err(format!("it was played under version {rules} of {game}, not {version}"));
        }
        let mut setup = Setup::default().seats(seats);
        setup.options = options;
        Ok(Self::new(playable, start(playable, setup)?))
    }

    /// Plays a stored change. The error, which anyone may read, says why it does not fit.
    pub fn restore(&mut self, up: u64, record: Option<Record>) -> Result<(), String> {
        let rev = self.referee.rev() + 1;
        let record = record.ok_or_else(|| format!("change {rev} cannot be read"))?;
        guarded(|| self.referee.restore(&record.change, up))?.map_err(|why| {
            let is_secret = self.playable.definition().has_secrets();
            if is_secret { format!("change {rev} does not fit the rules") } else { why }
        })?;
        self.done.extend(record.request);
        if let Some(seating) = record.seating {
            (self.stored_seating, self.seating) = (seating.clone(), seating);
        }
        (self.changed, self.stored_schedule) = (up, Some((self.phase(), true)));
        Ok(())
    }

    /// What has changed since this was last called, as the work of a request or of none.
    pub fn take_entry(
        &mut self,
        table: &str,
        request: Option<&(Player, String)>,
        now: u64,
    ) -> Option<Entry> {
        let changes = self.referee.take_changes();
        if changes.is_empty() {
            return None;
        }
        let (game, phase, due) = (self.referee.game(), self.phase(), self.due(now));
        let is_reseated = self.seating != self.stored_seating;
        let to_act = if phase == Phase::Playing { game.to_act() } else { Vec::new() };
        let record = |(at, change)| Record {
            change,
            request: request.filter(|_| at == 0).cloned(),
            seating: (is_reseated && at == 0).then(|| self.seating.clone()),
            to_act: to_act.clone(),
            result: game.result(),
        };
        let seats = game.seats().zip(&self.seating.players).filter(|_| is_reseated);
        let bot =
            |seat| game.setup().is_bot(seat).then(|| game.setup().seats[seat.index()].clone());
        let is_as_stored = due.is_none() && self.stored_schedule == Some((phase, false));
        let entry = Entry {
            table: table.to_owned(),
            up: now,
            records: changes.into_iter().enumerate().map(record).collect(),
            schedule: (!is_as_stored).then_some((phase, due)),
            seats: seats.map(|(seat, &player)| (player, bot(seat))).collect(),
            opening: None,
        };
        self.done.extend(request.cloned());
        self.stored_seating.clone_from(&self.seating);
        (self.changed, self.stored_schedule) = (now, Some((phase, due.is_some())));
        Some(entry)
    }

    pub fn has_done(&self, request: &(Player, String)) -> bool {
        self.done.contains(request)
    }

    pub fn phase(&self) -> Phase {
        match () {
            () if self.seating.is_closed => Phase::Closed,
            () if self.referee.game().outcome().is_some() => Phase::Over,
            () if self.referee.has_begun() => Phase::Playing,
            () => Phase::Open,
        }
    }

    /// When the game next needs a server, though nobody is connected.
    pub fn due(&self, now: u64) -> Option<u64> {
        if self.referee.tickets().is_empty() { self.referee.wake_at() } else { Some(now) }
    }

    pub fn seat_of(&self, player: Option<Player>) -> Option<Seat> {
        let at = self.seating.players.iter().position(|own| own.is_some() && *own == player)?;
        Some(Seat::new(at as u8))
    }

    pub fn viewer(&self, player: Option<Player>) -> Viewer {
        self.seat_of(player).map_or(Viewer::Onlooker, Viewer::Seat)
    }

    pub fn open_seats(&self) -> impl Iterator<Item = Seat> {
        let game = self.referee.game();
        let seats = game.seats().zip(&self.seating.players);
        seats.filter(|(seat, own)| own.is_none() && !game.setup().is_bot(*seat)).map(|both| both.0)
    }

    /// Makes a change of the seating, which begins the game if that leaves no seat open.
    pub fn begin_if_full(&mut self, now: u64) {
        if self.phase() == Phase::Open && self.open_seats().next().is_none() {
            self.referee.begin(now);
        } else {
            self.referee.touch();
        }
    }
}
