//! `noughts chart`. The figures come from an independent solver.

use crate::support::{CLASSIC, Desk, classic_with};

const X7_4: [(&str, &str); 10] = [
    ("64", "05"),
    ("8264", "01"),
    ("8778", "09"),
    ("8780", "09"),
    ("8808", "09"),
    ("8904", "09"),
    ("9032", "08"),
    ("74570", "03"),
    ("74572", "02"),
    ("74600", "02"),
];

#[test]
fn x7_4_as_text_has_its_opening_and_nine_replies() {
    let text = Desk::new().run(&["chart", "X7,4"], 0).out;
    let rows: Vec<Vec<&str>> = (text.lines().filter(|line| line.contains('/')))
        .map(|line| line.split([' ', '*']).filter(|word| !word.is_empty()))
        .map(|words| words.skip_while(|word| !word.contains('/')).collect())
        .collect();
    assert_eq!(rows.iter().map(|row| (row[1], row[2])).collect::<Vec<_>>(), X7_4);
    let ending = |last| rows.iter().filter(|row| row.last() == Some(&last)).count();
    assert_eq!([ending("wins"), ending("draw")], [6, 1]);
    assert_eq!(Desk::new().run(&["chart", "7", "4"], 0).out, text);
}

#[test]
fn x7_4_as_svg_has_the_same_lookups() {
    let desk = Desk::new();
    desk.run(&["chart", "X7,4", "-o", "a.svg"], 0);
    let svg = desk.text("a.svg");
    let texts: Vec<_> =
        svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()).collect();
    let lookups = texts.windows(2).filter(|pair| pair[0].parse::<u32>().is_ok());
    assert_eq!(lookups.map(|pair| (pair[0], &pair[1]["→ ".len()..])).collect::<Vec<_>>(), X7_4);
    assert_eq!(desk.run(&["chart", "X7,4", "-o", "-"], 0).out, svg);
}

#[test]
fn the_list_shows_the_count_falling() {
    let text = Desk::new().run(&["chart"], 0).out;
    assert!(text.contains("591 replies in 63 charts, or 285 without duplicates."), "{text}");
}

#[test]
fn all_writes_every_chart_that_its_index_links_to() {
    let desk = Desk::with("Tom & Jo.bin", CLASSIC);
    desk.run(&["chart", "--all", "-o", "new/charts", "--rom", "Tom & Jo.bin"], 0);
    let index = desk.text("new/charts/index.html");
    let links: Vec<_> =
        index.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(links.len(), 63 + 8);
    assert_eq!(desk.path().join("new/charts").read_dir().unwrap().count(), links.len() + 1);
    for page in
        links.iter().map(|link| desk.text(&format!("new/charts/{link}"))).chain([index.clone()])
    {
        assert!(page.contains("Tom &amp; Jo.bin") && !page.contains("& "));
    }
}

#[test]
fn a_faulty_dump_shows_where_it_goes_wrong() {
    let desk = Desk::with("a.bin", classic_with(8264, 0x02));
    let text = desk.run(&["chart", "X7,4", "--rom", "a.bin"], 0).out;
    let blamed: Vec<_> = text.lines().filter(|line| line.contains("blunder")).collect();
    assert!(blamed.len() == 1 && blamed[0].contains("8264") && text.contains("X wins"), "{text}");
}

#[test]
fn bad_usage_says_what_would_work() {
    let desk = Desk::new();
    for (args, advice) in [
        ("chart X7,5", "X7,4"),
        ("chart seven", "O5,X1"),
        ("chart -o a.svg", "--all"),
        ("chart X7,4 -o a.png", ".svg"),
        ("chart --all -o -", "folder"),
        ("chart --bank 1", "--rom"),
    ] {
        let said = desk.run(&args.split(' ').collect::<Vec<_>>(), 2).err;
        assert!(said.contains(advice), "{args}: {said}");
    }
    assert_eq!(desk.path().read_dir().unwrap().count(), 0);
}
