//! A number and a short text for each character. Neighbours that are alike share a row.

pub(crate) struct Table {
    /// Each row's first character, and where its cells end.
    rows: Vec<(u32, u32)>,
    cells: Vec<i32>,
}

impl Table {
    /// `bytes` come from the build script, which keeps like numbers together so that they compress.
    pub(crate) fn unpack(bytes: &[u8]) -> Self {
        let columns: Vec<Vec<i32>> = postcard::from_bytes(bytes).unwrap_or_default();
        let column = |place| columns.get(place).map_or(&[][..], Vec::as_slice).iter();
        let (mut firsts, mut seconds, mut others) = (column(2), column(3), column(4));
        let (mut table, mut start) = (Self { rows: Vec::new(), cells: Vec::new() }, 0);
        for (gap, length) in column(0).zip(column(1)) {
            for place in 0..*length {
                let source = match place {
                    0 => &mut firsts,
                    1 => &mut seconds,
                    _ => &mut others,
                };
                table.cells.push(source.next().copied().unwrap_or_default());
            }
            start += gap.unsigned_abs();
            table.rows.push((start, table.cells.len() as u32));
        }
        table
    }

    pub(crate) fn get(&self, c: char) -> (i32, impl Iterator<Item = char>) {
        let after = self.rows.partition_point(|(start, _)| *start <= c.into());
        let end_of = |back| self.rows.get(after.wrapping_sub(back)).map_or(0, |row| row.1 as usize);
        let mut cells = self.cells.get(end_of(2)..end_of(1)).unwrap_or_default().iter();
        let mut base = c as i32;
        let number = cells.next().copied().unwrap_or_default();
        (
            number,
            cells.filter_map(move |it| char::from_u32((std::mem::take(&mut base) + it) as u32)),
        )
    }

    /// Every character whose number is `number`.
    pub(crate) fn having(&self, number: i32) -> impl Iterator<Item = char> {
        let ranges = self.rows.array_windows().map(|[row, next]| row.0..next.0);
        let has = move |c| self.get(c).0 == number;
        let ranges = ranges.filter(move |range| char::from_u32(range.start).is_some_and(has));
        ranges.flatten().filter_map(char::from_u32)
    }
}
