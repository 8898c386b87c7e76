//! Explaining a bit of memory as the exclusive or of some features, by Gaussian elimination.

use rustc_hash::FxHashMap;

use super::features::Feature;

/// A bit for each sample, or for each feature of a group.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Column(Vec<u64>);

impl Column {
    pub fn zeros(length: usize) -> Self {
        Self(vec![0; length.div_ceil(64)])
    }

    pub fn flip(&mut self, index: usize) {
        self.0[index / 64] ^= 1 << (index % 64);
    }

    pub fn get(&self, index: usize) -> bool {
        (self.0[index / 64] >> (index % 64)) & 1 == 1
    }

    pub fn xor(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word ^= other);
    }

    fn first_one(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }
}

/// A combination of a group's features.
struct Row {
    /// A sample in which it is set, and no later row is.
    pivot: usize,
    values: Column,
    features: Column,
}

pub struct Explainer<'a> {
    groups: &'a [Vec<Feature>],
    columns: FxHashMap<Feature, Column>,
    /// For each group that has been needed so far.
    bases: Vec<Vec<Row>>,
}

impl<'a> Explainer<'a> {
    /// `columns` has the values of each feature in the samples.
    pub fn new(groups: &'a [Vec<Feature>], columns: FxHashMap<Feature, Column>) -> Self {
        Self { groups, columns, bases: Vec::new() }
    }

    pub fn fits(&self, features: &[Feature], values: &Column) -> bool {
        let mut rest = values.clone();
        features.iter().for_each(|feature| rest.xor(&self.columns[feature]));
        rest.first_one().is_none()
    }

    /// Features of one group whose exclusive or has these values.
    pub fn explain(&mut self, values: &Column) -> Option<Vec<Feature>> {
        for (index, group) in self.groups.iter().enumerate() {
            if index == self.bases.len() {
                self.bases.push(self.basis(group));
            }
            let (rest, used) =
                reduce(&self.bases[index], values.clone(), Column::zeros(group.len()));
            if rest.first_one().is_none() {
                return Some(
                    (0..group.len()).filter(|&at| used.get(at)).map(|at| group[at]).collect(),
                );
            }
        }
        None
    }

    fn basis(&self, group: &[Feature]) -> Vec<Row> {
        let mut rows = Vec::new();
        for (index, feature) in group.iter().enumerate() {
            let mut alone = Column::zeros(group.len());
            alone.flip(index);
            let (values, features) = reduce(&rows, self.columns[feature].clone(), alone);
            if let Some(pivot) = values.first_one() {
                rows.push(Row { pivot, values, features });
            }
        }
        rows
    }
}

fn reduce(rows: &[Row], mut values: Column, mut features: Column) -> (Column, Column) {
    for row in rows {
        if values.get(row.pivot) {
            values.xor(&row.values);
            features.xor(&row.features);
        }
    }
    (values, features)
}
