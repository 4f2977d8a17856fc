//! The teacher's sheet.

use super::{Table, row};
use crate::report::{Class, Entry};

pub(crate) const GRADES: &str = "grades";

pub(crate) fn grades(class: &Class) -> Table<'_> {
    let header = "submission,result,as_first,as_second,losses,forfeits,shortest_loss,cause,slowest_move_s,\
         same_mistakes_as,detail";
    let rows = class.entries.iter().map(|entry @ Entry { name, grade, .. }| {
        let [as_first, as_second] = grade.sides.each_ref().map(|side| Some(side.as_ref()?.standing.name()));
        row![
            &**name,
            grade.standing.name(),
            as_first,
            as_second,
            grade.total(|side| side.losses),
            grade.total(|side| side.forfeits),
            grade.shortest_loss.as_deref(),
            grade.cause.as_ref().map(|(name, _)| &**name),
            grade.slowest_move_s,
            Vec::from_iter(class.lookalikes_of(entry).map(|other| &*other.name)).join(";"),
            &*grade.detail,
        ]
    });
    Table { is_a_sheet: true, ..Table::new(GRADES, header, rows) }
}
