//! What a student is told: the place of each fault, and the page in `feedback/`.

use crate::downloads::with_download;
use crate::grades::grades;
use crate::made_up_class::{LEFT, agent, file};
use crate::support::{Workspace, read_csv};

/// The grade's detail for each agent, in order.
fn details(agents: &[String], flags: &str) -> Vec<String> {
    let named = |(id, text)| file(&format!("s_{id}_{id}_PlayerAI.py"), text);
    let workspace = with_download(&Vec::from_iter((100..).zip(agents).map(named)), "");
    workspace.ok(&format!("run --out out {flags}"));
    grades(&workspace, "out")
        .into_values()
        .map(|row| row["detail"].clone())
        .collect()
}

#[test]
#[ignore = "needs Python"]
fn every_fault_names_a_file_and_a_line() {
    let class = |body: &str| format!("from BaseAI import BaseAI\nclass PlayerAI{body}\n");
    let faults = [
        (
            class(":\n def __init__(self, weights): pass"),
            "PlayerAI.py:2: TypeError",
        ),
        (
            class(":\n def get_move(self, grid): pass"),
            "PlayerAI.py:2: LookupError: PlayerAI has no method getMove",
        ),
        (
            class("(BaseAI): pass"),
            "PlayerAI.py:2 has no getMove of its own",
        ),
        (
            class(":\n def getMove(self): pass"),
            "PlayerAI.py:2: TypeError",
        ),
        (
            agent("def spin():\n while True: pass", "spin()"),
            "it was at PlayerAI.py:2",
        ),
        (
            agent("", 0),
            "getMove at PlayerAI.py:3 returned 0, and up moves nothing",
        ),
    ];
    let flags = "--set rules.preset=classic --set rules.start=2,0/0,0 --set time.turn_ms=1000 --set time.allowance_ms=3000";
    let (agents, places): (Vec<_>, Vec<_>) = faults.into_iter().unzip();
    for (detail, place) in details(&agents, flags).iter().zip(places) {
        assert!(detail.contains(place), "{detail}");
    }
}

#[test]
#[ignore = "needs Python, and python2.7 on the PATH"]
fn the_courses_other_modules_work_even_in_a_spawned_worker() {
    let imports = "from Grid_3 import *\nfrom Displayer_3 import Displayer\nfrom BaseDisplayer import BaseDisplayer\n\
                   from ComputerAI import ComputerAI\nimport GameManager\n";
    let own_game = "class First:\n def getMove(self, grid): return grid.getAvailableMoves()[0]\n\
                    assert GameManager.GameManager(4, First(), ComputerAI(), Displayer()).start() >= 8";
    let methods = "grid = Grid(2); grid.map = [[2, 2], [0, 0]]\nassert not grid.moveUD(False) and grid.moveLR(True)\n\
                   assert grid.moveUD(True) and deepcopy(grid.map) == [[0, 0], [0, 4]]\n\
                   line = [2, 2, 2, 4, 4]; grid.merge(line); assert line == [4, 2, 8]";
    let agents = [own_game, methods].map(|it| agent(&format!("{imports}{it}"), LEFT));
    assert_eq!(
        details(&agents, "--set players.course.python=python2.7"),
        ["", ""]
    );

    let worker = format!(
        "{imports}import multiprocessing\ndef first(grid): return grid.getAvailableMoves()[0][0]"
    );
    let spawner = agent(
        &worker,
        "multiprocessing.get_context('spawn').Pool(1).apply(first, [grid])",
    );
    assert_eq!(
        details(&[spawner], "--set players.course.flavour=pairs"),
        [""]
    );
    assert_eq!(details(&agents, ""), ["", ""]);
}

#[test]
#[ignore = "needs Python"]
fn a_page_has_the_students_own_story_and_a_command_that_repeats_a_game() {
    let crasher = "import json, os, random\nclass PlayerAI:\n    def getMove(self, grid):\n        \
                   if grid.getMaxTile() == 32:\n            print('<script>', os.getcwd(), os.environ['PWD'])\n            \
                   json.loads('')\n        return random.choice(grid.getAvailableMoves())\n";
    let workspace = Workspace::with_config(
        "games = 3\nrules = { preset = 'course', four_chance = 0.3 }\ntime.turn_ms = 0\n\
         grading = { best = 2, points = { 32 = 5, 64 = 10 } }\n\
         players = [{ kind = 'course', path = 'my class/*' }]\ncomputers = [{ kind = 'adversarial', depth = 1 }]",
    );
    workspace.write("my class/ada/PlayerAI.py", crasher);
    workspace.write("my class/other_student/PlayerAI.py", crasher);
    assert_eq!(
        workspace.shell("export PWD; arena2048 run --out out").code,
        Some(0)
    );

    let page = workspace.read("out/feedback/ada.html");
    for words in [
        "<b>5</b> of 10",
        "(5 + 5) / 2 = 5",
        "&#60;script&#62;",
        "Traceback",
        "PlayerAI.py&#34;, line 6",
        "the end",
    ] {
        assert!(page.contains(words), "{words}: {page}");
    }
    let (temp, body) = (std::env::temp_dir(), page.split_once("<body>").unwrap().1);
    for words in [
        "other_student",
        "<script",
        "/lib/",
        "my class",
        temp.to_str().unwrap(),
    ] {
        assert!(!body.contains(words), "{words}: {body}");
    }
    let report = workspace.read("out/report.html");
    assert!(
        report.contains("href=\"feedback/ada.html\"")
            && report.contains("the very same files as other_student")
    );

    let command = page
        .split("class=\"command\">")
        .nth(1)
        .unwrap()
        .split("</pre>")
        .next()
        .unwrap();
    let game = command
        .split("--game ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap();
    let games = read_csv(workspace.path("out/games.csv"));
    let row = games
        .iter()
        .find(|row| row["game"] == game && row["player"] == "ada")
        .unwrap();
    let played = workspace.shell(&format!(
        "cd 'my class/ada'; {}",
        command.replace("&#39;", "'")
    ));
    let printed = played.stdout + &played.stderr;
    assert!(
        printed.contains(&row["detail"]) && printed.contains(&row["score"]),
        "{command}\n{printed}"
    );
}
