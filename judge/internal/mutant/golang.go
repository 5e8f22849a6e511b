package mutant

func languageGo() *language {
	return &language{
		id: "go", singles: 8, support: supportGo, operators: ":= <- &^", noOp: "{}",
		narrower: "int64 int32", truncation: "int64(int32(%s))",
		opensBlock: opensGoFunction,
		declares:   func(f *file, s span) bool { return f.at(s.from) == "var" || f.has(s, ":=") },
		switches: map[form]switchText{
			statement: {branch: "if judgeMutant == %d { %s } else", other: "{", close: "}"},
			condition: {open: "(func() bool {", branch: "if judgeMutant == %d { return %s }", other: "return ", close: "}())"},
			value:     {open: "(", branch: "judgePick(judgeMutant == %d, %s,", closeBranch: ")", close: ")"},
		},
	}
}

func opensGoFunction(f *file, i int) bool {
	for j := i - 1; j >= 0 && !f.is(j, "{ } ; = := , ( ["); j = min(j, f.partner[j]) - 1 {
		if f.at(j) == "func" {
			return f.at(j-1) != "]"
		}
	}
	return false
}

func supportGo(f *file) []insertion {
	imports := insertion{0, `import judgeOS "os";`}
	if f.at(0) == "package" && len(f.tokens) > 1 {
		imports = insertion{f.tokens[1].End(), `;import judgeOS "os"`}
	}
	return []insertion{imports, {len(f.text), `
var judgeMutant = func() (number int) {
	digits, _ := judgeOS.ReadFile(FILE_NAME)
	for _, digit := range digits {
		number = 10*number + int(digit-'0')
	}
	return number
}()

func judgePick[T interface{}](on bool, mutant, original T) T {
	if on {
		return mutant
	}
	return original
}
`}}
}

// goValue adds a value in Go. For lack of a conditional expression its switch
// evaluates every version, so it gets none if that could have an effect or panic.
func (f *file) goValue(s span, role role, in scope) {
	u := f.add(s, value, role, in)
	u.noSwitch = u.noSwitch || s.any(func(i int) bool {
		calls := f.at(i) == "(" && f.endsOperand(i-1) && !f.is(i-1, "len min max int int64 float64")
		mayPanic := f.is(i, "/ % << >>") && !f.isNumber(i+1)
		return calls || mayPanic || f.is(i, "&& || <- {")
	})
}
