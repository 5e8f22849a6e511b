package mutant

import "unicode"

func languageRust() *language {
	const branch = "if crate::judge_mutant() == %d { %s } else"
	expression := switchText{open: "(", branch: branch, other: "{", close: "})"}
	return &language{
		id: "rust", singles: 3, support: supportRust, definers: "fn struct enum impl",
		narrower: "i64 i32 u64 u32", truncation: "(%s) as i32 as i64",
		opensBlock: func(f *file, i int) bool { return !f.isName(i-1) || !unicode.IsUpper(rune(f.at(i - 1)[0])) },
		declares:   startsWithLet,
		switches: map[form]switchText{
			statement: {branch: branch, other: "{", close: "};"},
			condition: expression,
			value:     expression,
		},
	}
}

func supportRust(f *file) []insertion {
	return []insertion{{len(f.text), `
#[inline]
fn judge_mutant() -> u32 {
	static NUMBER: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
	*NUMBER.get_or_init(|| std::fs::read_to_string(FILE_NAME).map_or(0, |digits| digits.parse().unwrap_or(0)))
}
`}}
}
