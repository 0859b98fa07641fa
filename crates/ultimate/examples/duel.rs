//! Plays a match between two players, and prints the first one's score.
//!
//! ```text
//! duel GAMES PLAYER PLAYER
//! duel 200 search:50 peer:50:path/to/ai-ultimate-tictactoe
//! ```
//!
//! A player is `search:MILLISECONDS`, `nodes:COUNT`, a level such as `easy`, `eprom`, `random` or
//! `peer:MILLISECONDS:PROGRAM`. Each opening is four random moves, and is played from both sides.
//! The players take turns, so the match needs one core.

use std::{
    error::Error,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use game::{Ending, Player};
use ultimate::{Eprom, Level, Limits, Move, Position, Random, Search};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const OPENING_MOVES: usize = 4;

enum Brain {
    Search(Limits),
    Level(Level),
    Eprom(Box<Eprom>),
    Random(Random),
    Peer(Peer),
}

struct Contestant {
    name: String,
    brain: Brain,
    /// The time taken over each move, as the referee saw it.
    times: Vec<Duration>,
    nodes: u64,
}

impl Contestant {
    fn new(name: &str) -> Result<Self> {
        let brain = match name.splitn(3, ':').collect::<Vec<_>>()[..] {
            ["search", ms] => {
                Brain::Search(Limits::NONE.with_time(Duration::from_millis(ms.parse()?)))
            }
            ["nodes", nodes] => Brain::Search(Limits::NONE.with_nodes(nodes.parse()?)),
            ["peer", ms, program] => Brain::Peer(Peer::start(program, ms.parse()?)?),
            ["eprom"] => Brain::Eprom(Box::default()),
            ["random"] => Brain::Random(Random::new(u64::MAX)),
            _ => Brain::Level(name.parse()?),
        };
        Ok(Self { name: name.to_owned(), brain, times: Vec::new(), nodes: 0 })
    }

    fn choose(&mut self, position: Position, moves: &[Move], seed: u64) -> Result<Move> {
        let started = Instant::now();
        let search = |limits| {
            Search::new(position, limits)
                .map(|mut search| (search.finish().first(), search.nodes()))
        };
        let choice = match &mut self.brain {
            Brain::Search(limits) => search(*limits),
            Brain::Level(level) => search(level.limits(seed)),
            Brain::Eprom(eprom) => eprom.choose(&position).map(|reply| (reply.played, 0)),
            Brain::Random(random) => random.choose(&position).map(|next| (next, 0)),
            Brain::Peer(peer) => Some(peer.choose(moves)?),
        };
        self.times.push(started.elapsed());
        let (next, nodes) = choice.ok_or("no move in an unfinished game")?;
        self.nodes += nodes;
        Ok(next)
    }

    fn report(&mut self) {
        self.times.sort();
        let ms =
            |percent: usize| self.times[(self.times.len() - 1) * percent / 100].as_secs_f64() * 1e3;
        let seconds = self.times.iter().sum::<Duration>().as_secs_f64();
        println!(
            "{}: ms a move: median {:.2}, 99th percentile {:.2}, longest {:.2}; {:.1} million nodes/s",
            self.name,
            ms(50),
            ms(99),
            ms(100),
            self.nodes as f64 / seconds / 1e6,
        );
    }
}

/// The engine of the ai-ultimate-tictactoe crate, which ends when its input is closed.
struct Peer {
    process: Child,
    replies: BufReader<ChildStdout>,
    milliseconds: u32,
}

impl Peer {
    fn start(program: &str, milliseconds: u32) -> Result<Self> {
        let process = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.map_err(|error| format!("cannot run {program}: {error}"))?;
        let replies = BufReader::new(process.stdout.take().ok_or("the peer has no output")?);
        Ok(Self { process, replies, milliseconds })
    }

    /// Files a–i run from the left and ranks 1–9 from the bottom.
    fn square(next: Move) -> String {
        let (board, cell) = (next.board().number() - 1, next.cell().number() - 1);
        format!("{}{}", char::from(b'a' + board % 3 * 3 + cell % 3), 9 - board / 3 * 3 - cell / 3)
    }

    fn choose(&mut self, moves: &[Move]) -> Result<(Move, u64)> {
        let squares: Vec<_> = moves.iter().map(|&next| Self::square(next)).collect();
        let request = format!(
            "position startpos moves {}\nplay nodes 10000000 softtime {}\n",
            squares.join(" "),
            self.milliseconds
        );
        self.process
            .stdin
            .as_mut()
            .ok_or("the peer has no input")?
            .write_all(request.as_bytes())?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        let field = |name| reply.split_whitespace().skip_while(|&word| word != name).nth(1);
        let mut legal = Position::after(moves)?.moves();
        let next = legal.find(|&next| field("bestmove") == Some(&Self::square(next)));
        let next = next.ok_or_else(|| format!("the peer answered {moves:?} with {reply:?}"))?;
        Ok((next, field("nodes").map_or(Ok(0), str::parse)?))
    }
}

/// The first contestant's share of the point, playing `side`.
fn play(contestants: &mut [Contestant; 2], side: Player, seed: u64) -> Result<f64> {
    let (mut position, mut moves, mut random) = (Position::START, Vec::new(), Random::new(seed));
    loop {
        let next = match position.ending() {
            Some(Ending::Won(winner)) => return Ok(f64::from(winner == side)),
            Some(Ending::Draw) => return Ok(0.5),
            None if moves.len() < OPENING_MOVES => random.choose(&position).ok_or("no opening")?,
            None => {
                contestants[usize::from(position.mover() != side)].choose(position, &moves, seed)?
            }
        };
        position = position.play(next)?;
        moves.push(next);
    }
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [games, first, second] = &args[..] else {
        return Err("usage: duel GAMES PLAYER PLAYER".into());
    };
    let games = games.parse::<u64>().ok().filter(|&games| games >= 4 && games.is_multiple_of(2));
    let openings = games.ok_or("GAMES must be an even number, at least 4")? / 2;
    let mut contestants = [Contestant::new(first)?, Contestant::new(second)?];
    let mut results = Vec::new();
    for seed in 0..openings {
        for side in Player::BOTH {
            results.push(play(&mut contestants, side, seed)?);
        }
        eprint!("{} games: {} points\r", results.len(), results.iter().sum::<f64>());
    }

    // The two games of an opening are not independent, so the pair is the unit of error.
    let (pairs, n) = (results.chunks(2).map(|pair| (pair[0] + pair[1]) / 2.0), openings as f64);
    let mean = pairs.clone().sum::<f64>() / n;
    let variance = pairs.map(|pair| (pair - mean).powi(2)).sum::<f64>() / (n - 1.0);
    let [wins, draws, losses] =
        [1.0, 0.5, 0.0].map(|points| results.iter().filter(|&&result| result == points).count());
    println!(
        "{first} against {second}: {wins} wins, {draws} draws, {losses} losses: {:.1}% ± {:.1} (95%)",
        mean * 100.0,
        196.0 * (variance / n).sqrt(),
    );
    contestants.iter_mut().for_each(Contestant::report);
    Ok(())
}
