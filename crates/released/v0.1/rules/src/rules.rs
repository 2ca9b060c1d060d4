use turnchart::prelude::*;

chart!("chart.ron");
token_enum! { pub enum Horse { Red, Blue, Green, Gold, Grey } }

pub const HOME: usize = 12;

/// What everyone can see.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Race {
    pub steps: [usize; 5],
    pub die: usize,
    spurred: Option<Horse>,
    seat: Seat,
}

#[derive(Clone)]
pub struct MyGame {
    race: Race,
    bets: [Horse; 2],
}

impl Rules for MyGame {
    type Horse = Horse;

    fn can_rein(&self, horse: Horse) -> Verdict {
        require(self.race.spurred != Some(horse), "that horse has just run")?;
        require(self.race.steps[horse.index()] > 0, "that horse has not started")
    }
    fn any_to_rein(&self) -> Verdict {
        require(Horse::ALL.iter().any(|&horse| self.can_rein(horse).is_ok()), "none can go back")
    }
    fn horse_home(&self) -> Verdict {
        require(self.race.steps.contains(&HOME), "no horse is home")
    }
    fn roll(&mut self, rng: &mut Rng) {
        self.race.die = 1 + rng.below(6);
    }
    fn run(&mut self, horse: Horse) {
        let steps = &mut self.race.steps[horse.index()];
        *steps = HOME.min(*steps + self.race.die);
        self.race.spurred = Some(horse);
    }
    fn pull_back(&mut self, horse: Horse) {
        let steps = &mut self.race.steps[horse.index()];
        *steps = steps.saturating_sub(2);
    }
    fn next_seat(&mut self) {
        self.race.seat = self.race.seat.other();
    }
}

/// What one seat can see.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SeatView {
    pub race: Race,
    pub bets: [Option<Horse>; 2],
}

impl View<MyGame> for SeatView {
    fn of(game: &MyGame, viewer: Option<Seat>) -> Self {
        let is_shown = |seat| viewer == Some(seat) || game.horse_home().is_ok();
        let bet = |seat: Seat| is_shown(seat).then_some(game.bets[seat.index()]);
        Self { race: game.race.clone(), bets: [bet(Seat::new(0)), bet(Seat::new(1))] }
    }
    fn imagine(&self, rng: &mut Rng) -> MyGame {
        let mut free = Horse::ALL.to_vec();
        free.retain(|&horse| !self.bets.contains(&Some(horse)));
        rng.shuffle(&mut free);
        let bets = [0, 1].map(|seat| self.bets[seat].unwrap_or(free[seat]));
        MyGame { race: self.race.clone(), bets }
    }
}

impl Game for MyGame {
    type Chart = Chart;
    type Move = Event<Horse>;
    type View = SeatView;
    const NAME: &str = "dark-horse";

    fn setup(_: &Options, rng: &mut Rng) -> Result<Self, String> {
        let mut horses = Horse::ALL;
        rng.shuffle(&mut horses);
        Ok(Self { race: Race::default(), bets: [horses[0], horses[1]] })
    }
    fn seat(&self) -> Seat {
        self.race.seat
    }
    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        match kind {
            Kind::Spur => moves.extend(Horse::ALL.map(Event::Spur)),
            Kind::Rein => moves.extend(Horse::ALL.map(Event::Rein)),
            Kind::Retry => {}
        }
    }
    fn outcome(&self) -> Outcome {
        let steps = |seat: Seat| self.race.steps[self.bets[seat.index()].index()];
        Seat::all(2).find(|&seat| steps(seat) > steps(seat.other())).into()
    }
    fn draw(view: &SeatView, _: Option<Self::Move>) -> Picture {
        let lane = |horse: Horse| {
            let track = "=".repeat(view.race.steps[horse.index()]);
            let bet = Seat::all(2).find(|seat| view.bets[seat.index()] == Some(horse));
            format!("{horse:5} |{track:HOME$}| {}\n", bet.map(Seat::label).unwrap_or_default())
        };
        format!("{}The die shows {}.\n", Horse::ALL.map(lane).concat(), view.race.die).into()
    }
}
