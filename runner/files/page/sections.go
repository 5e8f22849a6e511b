package page

import (
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// Role is what a section is for.
type Role uint8

// The roles.
const (
	Story Role = iota
	Input
	Constraints
	Output
	Examples // and their explanations
	Interaction
	Other
	sampleInput
	sampleOutput
	sampleTable // both of those, side by side
)

// roles is by heading, in lower case, with no digits, spaces or signs.
var roles = table(map[Role]string{
	Story: "problemstatement statement description problem problemdescription task story 問題文 题目描述",
	Input: "input inputs inputformat inputspecification inputdata inputandconstraints inputsandoutputs " +
		"入力 入力形式 输入 输入格式",
	Constraints: "constraints constraint constrains limits restrictions inputconstraints problemconstraints " +
		"制約 提示 数据范围 限制",
	Output:   "output outputs outputformat outputspecification outputdata 出力 出力形式 输出 输出格式",
	Examples: "example examples sample samples sampletests sampleinputandoutput 入出力例 示例 样例",
	Interaction: "interaction interactionprotocol inputandoutput inputoutput sampleinteraction " +
		"readsampleinteractionwrite 入出力",
	Other: "note notes hint hints explanation scoring partialscore partialscores partialpoints subtasks hacks " +
		"footnotes followup solution solutions editorial discussion topics companies similarquestions " +
		"seenthisquestioninarealinterviewbefore 部分点 注意 进阶 解法 相关标签",
	sampleInput:  "sampleinput exampleinput inputexample 入力例 样例输入 输入样例",
	sampleOutput: "sampleoutput exampleoutput outputexample outputforthesampleinput 出力例 样例输出 输出样例",
	sampleTable:  "sampleinputsampleoutput",
})

var (
	notLetters = text.Regexp(`\PL+`)
	followUp   = text.Regexp(`(?i)\A(?:follow[ -]?up|进阶)\s*[:：]`)
	// Three words in a row, or a formula, are no data.
	prose = text.Regexp(`\pL\p{Ll}+,? \p{Ll}+ \p{Ll}{2}|\$.+\$|\p{Han}.*[。：]`)
)

func isProse(s string) bool { return prose().MatchString(s[:min(len(s), 200)]) }

// roleOf takes any short block for a heading, as copied text has no marks and sites set theirs in many ways.
func roleOf(b Block) (role Role, isHeading bool) {
	const longest = 80
	if b.Kind == Verbatim || b.Kind == Item {
		return 0, false
	} else if followUp().MatchString(b.Text[:min(len(b.Text), longest)]) {
		return Other, true
	} else if len(b.Text) > longest || strings.ContainsAny(b.Text, "$`=[\"") {
		return 0, false
	}
	name := strings.TrimSuffix(strings.ToLower(notLetters().ReplaceAllString(b.Text, "")), "copy")
	role, isHeading = roles()[name]
	return role, isHeading
}

// divide puts the blocks in sections, and takes the samples out.
func (p *Page) divide(blocks []Block) {
	blocks = splitLabels(blocks)
	p.Sections = []Section{{}}
	var seen [sampleTable + 1]bool
	for i, b := range blocks {
		current := &p.Sections[len(p.Sections)-1]
		role, isHeading := roleOf(b)
		// A sample may have a line such as "input" or "hint".
		isData := b.Kind == Paragraph && current.Role >= sampleInput && b.Text == strings.ToLower(b.Text) &&
			!strings.HasSuffix(b.Text, ":") && role != Input && role != Output
		switch {
		case isHeading && (role == Input || role == Output):
			role = labelRole(role, b, blocks[i+1:], seen[:])
		case isHeading && !isData:
		case b.Kind == Heading && len(p.Sections) == 1:
			p.Title, isHeading = cmp.Or(p.Title, b.Text), false
		case b.Kind == Heading && current.Role != Examples && current.Role != Story:
			role, isHeading = Other, true
		default:
			isHeading = false
		}
		if isHeading && role != Story || isHeading && !seen[Input] {
			p.Sections = append(p.Sections, Section{Role: role, Heading: b.Text})
			seen[role] = true
		} else {
			current.Blocks = append(current.Blocks, b)
		}
	}
	p.takeSamples()
	p.dropRepeats()
}

// splitLabels parts a label from the lines after it, where Markdown has made one paragraph of them.
func splitLabels(blocks []Block) (split []Block) {
	for _, b := range blocks {
		if b.Kind != Paragraph || !strings.Contains(b.Text, "\n") {
			split = append(split, b)
			continue
		}
		lines := linesOf(b.Text)
		if slices.ContainsFunc(lines, func(line Block) bool { _, is := roleOf(line); return is }) {
			split = append(append(split, lines...), Block{})
		} else {
			split = append(split, b)
		}
	}
	return split
}

// labelRole tells the heading "Input" or "Output" from the same word over a sample.
func labelRole(role Role, label Block, rest []Block, seen []bool) Role {
	rest = rest[:min(len(rest), 4)]
	var next Block
	if i := slices.IndexFunc(rest, func(b Block) bool { return b.Text != "" }); i >= 0 {
		next = rest[i]
	}
	isProse := isProse(next.Text)
	switch {
	case !isProse && streamFile().MatchString(next.Text):
		return Story
	case seen[role] && !isProse, seen[Examples] && (seen[Input] || !isProse), seen[sampleInput] && !isProse,
		!isProse && (strings.HasSuffix(label.Text, ":") || strings.HasPrefix(next.Text, "[")):
		return map[Role]Role{Input: sampleInput, Output: sampleOutput}[role]
	}
	return role
}

// dropRepeats takes out of the story what a later section says again, as some copies of a site have it twice.
func (p *Page) dropRepeats() {
	later := map[Block]bool{}
	for _, b := range slices.Concat(p.Blocks(Input), p.Blocks(Output)) {
		later[b] = b.Text != ""
	}
	for i, s := range p.Sections {
		if s.Role == Story && countVerbatim(s.Blocks) < len(s.Blocks) {
			n := len(s.Blocks)
			for n > 0 && later[s.Blocks[n-1]] {
				n--
			}
			p.Sections[i].Blocks = s.Blocks[:n]
		}
	}
}
