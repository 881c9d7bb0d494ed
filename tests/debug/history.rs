//! Going back finds the very machine that was there on the way forwards.

use super::{assert_in_order, debug, session};

/// It reads everything that depends on exact timing.
const RESTLESS: &str = "\
10 n=n+1:h=(h+rnd(0)*99+ti+joy(1)+peek(65309))/2:get k$:if k$<>\"\" then h=h+asc(k$)
20 if (n and 63)=0 then sound 1,500,9:print h:getkey k$
30 goto 10";

#[test]
fn every_way_of_getting_to_a_pass_gives_the_same_values() {
    let script: String =
        (0..60).map(|n| format!("after 7 joy1 {}\nidle type x\n", ["up", "none"][n % 2])).collect();
    let script = script + "frame 90000 stop";
    let mut random = fastrand::Rng::with_seed(1);
    let mut passes: Vec<u32> = (0..12).map(|_| random.u32(2..1500)).collect();
    let values = |commands: String| {
        let told = session(0, "a.bas", RESTLESS, &script, &commands);
        let mut values: Vec<String> =
            told.lines().filter(|it| it.starts_with("str$(")).map(Into::into).collect();
        values.sort();
        values
    };
    let visit =
        |pass: &u32, motion: &str| format!("tbreak 20 if n={pass};{motion};p str$(n)+str$(h)+ti$;");
    passes.sort();
    let forwards = values(passes.iter().map(|pass| visit(pass, "c")).collect());
    assert_eq!(forwards.len(), 12);
    let backwards: String = passes.iter().rev().map(|pass| visit(pass, "rc")).collect();
    assert_eq!(values(format!("time 300;{backwards}")), forwards);
    let stepped: String = passes.iter().map(|pass| visit(pass, "s 9;rs 9;c")).collect();
    assert_eq!(values(stepped), forwards);
}

#[test]
fn stepping_back_and_on_again_changes_nothing() {
    let told = debug(RESTLESS, "s 150;p h;rs 149;s 149;p h;rc;s 150;p h");
    let values: Vec<&str> = told.lines().filter(|line| line.starts_with("h = ")).collect();
    assert_eq!(values, [values[0]; 3]);
    assert_in_order(&told, &["This is the start of the run.\nline 10, at 0.00 s"]);
}

#[test]
fn what_the_user_did_is_part_of_the_history_until_it_is_changed() {
    let listing = "10 a=1\n20 input b\n30 c=a+b\n40 end";
    let told = debug(
        listing,
        "b 40;s;set a=5;c;type 2{return};c;p c;run;p c;rs 2;set a=7;c;type 3{return};c;p c",
    );
    assert_in_order(&told, &["waits for a key", "c = 7", "c = 7", "waits for a key", "c = 10"]);
}
