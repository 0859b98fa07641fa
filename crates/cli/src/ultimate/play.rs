//! `noughts ultimate play`.

use anyhow::Context;
use clap::ValueEnum;
use game::{Ending, Player};
use ultimate::{Eprom, Level, Limits, Move, Position, Random, Search};

use super::{
    Opening, board,
    players::{Computer, Strength},
    result, spell,
};
use crate::{
    choice::one_of,
    output::{self, CAUTION, STRONG, say},
    prompt,
};

const HELP: &str = "Type a move shown on the board (board, then cell), or hint, undo, help or quit.
The cell that you take names the board in which your opponent must answer.
Win three small boards in a line.";

/// Play a game in the terminal, against the medium search unless told otherwise
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts ultimate play --level hard
  noughts ultimate play --player eprom --first machine
  noughts ultimate play --x search --o eprom")]
pub(super) struct Args {
    #[command(flatten)]
    opening: Opening,
    /// Your opponent
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    player: Computer,
    /// Who starts, and so plays X
    #[arg(long, value_name = "WHO", default_value_t)]
    #[arg(ignore_case = true, value_parser = one_of(&Player::BOTH))]
    first: Player,
    /// Who plays X, whatever --first and --player say: human, search, eprom or random
    #[arg(long, value_name = "WHO", value_parser = parse_seat)]
    x: Option<Seat>,
    /// Who plays O, likewise
    #[arg(long, value_name = "WHO", value_parser = parse_seat)]
    o: Option<Seat>,
    #[command(flatten)]
    strength: Strength,
}

#[derive(Clone, Copy, PartialEq)]
enum Seat {
    Human,
    Computer(Computer),
}

fn parse_seat(text: &str) -> Result<Seat, &'static str> {
    if text.eq_ignore_ascii_case("human") {
        return Ok(Seat::Human);
    }
    let computer = Computer::from_str(text, true);
    computer.map(Seat::Computer).map_err(|_| "use human, search, eprom or random")
}

struct Game {
    /// X, then O.
    seats: [Seat; 2],
    moves: Vec<Move>,
    position: Position,
    limits: Limits,
    random: Random,
    /// Built when first asked, because that solves the small game.
    eprom: Option<Eprom>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let ((moves, position), seed) = (args.opening.replay()?, args.strength.seed());
    let mut seats = [Seat::Human, Seat::Computer(args.player)];
    if args.first == Player::Machine {
        seats.reverse();
    }
    let mut game = Game {
        seats: [args.x.unwrap_or(seats[0]), args.o.unwrap_or(seats[1])],
        moves,
        position,
        limits: args.strength.limits(seed).unwrap_or(Level::default().limits(seed)),
        random: Random::new(seed),
        eprom: None,
    };
    if game.seats.contains(&Seat::Human) {
        say!("{HELP}");
    }
    while output::write_error().is_none() {
        if let Some(result) = result(&game.position) {
            game.show();
            say!("{STRONG}Game over: {result}.{STRONG:#}\nMoves: {}", spell(&game.moves));
            break;
        }
        match game.seat(game.moves.len()) {
            Seat::Computer(computer) => game.computer_turn(computer)?,
            Seat::Human if game.human_turn()? => {}
            Seat::Human if game.moves.is_empty() => break,
            Seat::Human => {
                say!("Moves so far: {}", spell(&game.moves));
                break;
            }
        }
    }
    Ok(())
}

impl Game {
    /// Who makes the move with this number, counted from 0.
    fn seat(&self, number: usize) -> Seat {
        self.seats[number % 2]
    }

    fn show(&self) {
        output::print(format!("\n{}", board::draw(&self.position, self.moves.last().copied())));
    }

    fn play(&mut self, next: Move, remark: &str) -> anyhow::Result<()> {
        let disc = self.position.mover().disc();
        self.position = self.position.play(next)?;
        self.moves.push(next);
        let closes = match self.position.board(next.board()).ending() {
            Some(Ending::Won(_)) => format!(" and wins board {}", next.board()),
            Some(Ending::Draw) => format!(" and board {} is drawn", next.board()),
            None => String::new(),
        };
        say!("{disc} plays {STRONG}{next}{STRONG:#}{closes}.{remark}");
        Ok(())
    }

    fn computer_turn(&mut self, computer: Computer) -> anyhow::Result<()> {
        let choice = match computer {
            Computer::Search => Search::new(self.position, self.limits)
                .map(|mut search| (search.finish().first(), String::new())),
            Computer::Eprom => (self.eprom.get_or_insert_default().choose(&self.position))
                .map(|reply| (reply.played, format!(" {reply}"))),
            Computer::Random => self.random.choose(&self.position).map(|m| (m, String::new())),
        };
        let (next, remark) = choice.context("the game is over")?;
        self.play(next, &remark)
    }

    /// Asks until the position changes. Gives `false` if the player has left.
    fn human_turn(&mut self) -> anyhow::Result<bool> {
        self.show();
        let place =
            self.only_board().map_or("any open board".to_owned(), |it| format!("board {it}"));
        let question = format!("{} to play in {place}: ", self.position.mover().disc());
        while let Some(text) = prompt::ask(&question)?.map(|line| line.to_lowercase()) {
            let answer = match text.as_str() {
                "" => continue,
                "?" | "help" => HELP.to_owned(),
                "h" | "hint" => self.hint()?,
                "u" | "undo" if self.undo()? => return Ok(true),
                "u" | "undo" => "There is no move of yours to take back.".to_owned(),
                _ => match self.read_move(&text) {
                    Ok(next) => return self.play(next, "").map(|()| true),
                    Err(error) => format!("{CAUTION}Refused:{CAUTION:#} {error:#}."),
                },
            };
            say!("{answer}");
        }
        Ok(false)
    }

    fn only_board(&self) -> Option<game::Tile> {
        let boards = self.position.playable_boards();
        boards.iter().next().filter(|_| boards.len() == 1)
    }

    /// Where there is no choice of board, the cell alone will do.
    fn read_move(&self, text: &str) -> anyhow::Result<Move> {
        let next = match (self.only_board(), text.parse()) {
            (Some(board), Ok(cell)) => Move::new(board, cell),
            _ => text.parse()?,
        };
        self.position.play(next).with_context(|| format!("{next} is illegal"))?;
        Ok(next)
    }

    fn hint(&self) -> anyhow::Result<String> {
        let search = Search::new(self.position, Level::Expert.limits(0));
        let line = search.context("the game is over")?.finish().clone();
        let (score, play) = (line.score(), spell(line.moves()));
        let worth = if score.proven().is_some() { "which" } else { "with an outlook of" };
        Ok(format!("Try {}, {worth} {score}. Expected play: {play}", line.first()))
    }

    /// Goes back to before a human's last move, if there is one.
    fn undo(&mut self) -> anyhow::Result<bool> {
        let Some(number) = (0..self.moves.len()).rfind(|&n| self.seat(n) == Seat::Human) else {
            return Ok(false);
        };
        self.moves.truncate(number);
        self.position = Position::after(&self.moves)?;
        Ok(true)
    }
}
