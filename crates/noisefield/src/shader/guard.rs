//! The conditions without which a value is not needed.

/// More would seldom skip more, and a limit keeps the work linear.
const MOST_CONDITIONS: usize = 24;

/// Conditions that all hold wherever a value is used, outermost first. `None` before its first use.
pub(super) type Guard<T> = Option<Vec<T>>;

/// Adds a use that happens only where `conditions` all hold.
pub(super) fn add_use<'a, T: Copy + PartialEq + 'a>(
    guard: &mut Guard<T>,
    conditions: impl Iterator<Item = &'a T> + Clone,
) {
    if let Some(known) = guard {
        return known.retain(|each| conditions.clone().any(|other| other == each));
    }
    let known = guard.insert(Vec::new());
    for condition in conditions {
        if known.len() < MOST_CONDITIONS && !known.contains(condition) {
            known.push(*condition);
        }
    }
}
