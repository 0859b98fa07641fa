use machine::Stride;

use super::*;

fn open(fragment: &str) -> Result<Workspace, String> {
    let mut workspace = Workspace::new(Session::new(Socket::built_in(Strategy::Classic)));
    fragment.parse::<Link>()?.open()?.show(&mut workspace);
    Ok(workspace)
}

fn link(workspace: &Workspace) -> String {
    Link::of(workspace).unwrap().to_string()
}

const USUAL: &str = "first=human&board=clocked&rom=classic";

#[test]
fn a_link_opens_its_game_and_is_written_back_the_same() {
    assert_eq!(open("#moves=7%2C4").unwrap().session.now().discs().value(), 8264 + 512);
    let small = [
        "moves=7,4&clock=11MHz&grade=70&page=charts",
        "moves=7&clock=12MHz",
        "moves=7,4&hand=manual&reply=waiting",
        "moves=7,8&hold=A6:0",
        "moves=7,4&hold=/Y3:1,/Y3:free@1,D7:0@2",
        "moves=&pattern=8272",
        "moves=7&reply=waiting&step=4",
    ];
    let others = [
        "first=machine&board=clockless&rom=complete&moves=7",
        "first=machine&board=clocked&rom=classic&moves=&hand=manual&reply=waiting",
        "page=ultimate&x=eprom&o=hard&ultimate=55,51",
    ];
    let small = small.map(|rest| format!("{USUAL}&{rest}"));
    for fragment in small.iter().map(String::as_str).chain(others) {
        assert_eq!(link(&open(fragment).unwrap()), fragment);
    }
}

#[test]
fn a_step_in_a_link_of_the_first_release_is_at_the_time_that_it_was() {
    let time = |fragment| open(fragment).unwrap().session.now().circuit().cycle();
    assert_eq!([time("moves=&step=0"), time("moves=7&reply=waiting&step=0")], [0, 0]);
    assert_eq!(time("moves=7&reply=waiting&step=0&empty=scanned"), 4);
}

#[test]
fn the_keys_set_what_they_name() {
    let session = open("moves=7&clock=12MHz&grade=90&hand=manual&reply=waiting").unwrap().session;
    assert_eq!(session.now().status(), Status::LampLit(Tile::CENTRE));
    let session = open("moves=7,8&hold=A6:0").unwrap().session;
    assert_eq!(session.live_address().map(Address::value), Some(8320));
}

#[test]
fn every_moment_of_a_game_has_a_link_that_opens_it() {
    for board in Rig::built_in() {
        let mut workspace = open(&format!("board={board}&first=machine&moves=7,9,2")).unwrap();
        while workspace.session.record().cursor() > 0 {
            workspace.session.back(Stride::Change);
            let opened = open(&link(&workspace)).unwrap().session;
            let (ours, theirs) = (workspace.session.now(), opened.now());
            assert_eq!(ours.discs(), theirs.discs());
            assert_eq!(ours.circuit().levels(), theirs.circuit().levels());
            assert!(!opened.is_moving());
        }
    }
}

#[test]
fn a_bad_link_is_refused_with_its_cause() {
    for (fragment, cause) in [
        ("moves=7,5", "X5 cannot be played: tile 5 is taken"),
        ("moves=7,7", "X7 cannot be played: tile 7 is taken"),
        ("moves=7,4,2,3", "X3 cannot be played: the game is over"),
        ("moves=7,4&clock=12MHz", "X4 cannot be played: the machine has stalled"),
        ("moves=0", "\"0\" is not a tile"),
        ("first=nobody", "\"nobody\" is not a player"),
        ("mvoes=7", "\"mvoes\" is not one of a link's keys"),
        ("hold=A18:0", "no net named \"A18\""),
        ("hold=A6", "not a held net"),
        ("step=99999999", "not a number from 0 to 200"),
        ("ultimate=55,11", "must be in board 5"),
    ] {
        let error = open(fragment).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_game_that_depends_on_an_edit_gets_no_link_even_once_that_is_undone() {
    let mut workspace = open("").unwrap();
    workspace.session.edit(|socket| socket.edit(Address::new(8264).unwrap(), 3));
    workspace.session.replay(|_| {}, &Tile::parse_list("7 4").unwrap());
    assert!(Link::of(&workspace).unwrap_err().contains("with no edits"));
    workspace.session.edit(Socket::undo);
    assert!(Link::of(&workspace).unwrap_err().contains("has since been undone"));
}
