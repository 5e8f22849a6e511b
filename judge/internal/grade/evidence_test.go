package grade

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/judge/internal/record"
)

// classOf takes files joined by "|", each as PATH=TEXT. A text such as A0 stands for one of a problem's [solutions].
func classOf(t *testing.T, files string) fstest.MapFS {
	texts := map[string]string{}
	for file := range strings.SplitSeq(files, "|") {
		name, text, _ := strings.Cut(file, "=")
		if len(text) == 2 && text[0] <= 'C' {
			text = solutions[problemIDs[text[0]-'A']][text[1]-'0'].text
		}
		texts[name] = text
	}
	return packed(t, texts)
}

// board gives each row's marks, with - for missing and ? for unsettled.
func board(sheet *record.Grading) string {
	var rows []string
	marks := sheet.Marks()
	for _, s := range sheet.Contestants {
		row := s.Name + ":"
		for _, p := range sheet.Problems {
			switch mark := marks[record.Cell{Contestant: s.Name, Problem: p.ID}]; {
			case !mark.IsSettled():
				row += " ?"
			case mark.Verdict == record.Missing:
				row += " -"
			default:
				row += fmt.Sprint(" ", mark.Score)
			}
		}
		rows = append(rows, row)
	}
	return strings.Join(slices.Sorted(slices.Values(rows)), "; ")
}

func TestEvidenceAboutOneStudent(t *testing.T) {
	g := newGrader(t, "gcc", "g++")
	const (
		callsAdd = "#include <stdio.h>\nint add(int, int);\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", add(a, b)); }"
		add      = "int add(int a, int b) { return a + b; }"
		imports  = "from util import total\nprint(total(input()))"
		util     = "def total(line):\n  return sum(map(int, line.split()))"
		both     = readAll + "print(35 if v[0] > 9 else 7)"
	)
	for _, c := range []struct{ name, files, want string }{
		{"its own name outranks the zip's", "pairs.zip/pairs.py=A0|pairs.zip/maxsum.py=B1|pairs.zip/digits.py=C0", "100 75 100"},
		{"a word of the name", "GusHall_pairs.py=A2|Problem B.py=B2|my digits v2.py.txt=C1", "0 75 0"},
		{"an exact name is not doubted", "pairs.py=B0", "0 - -"},
		{"two are swapped", "pairs.py=B1|maxsum.py=A0|digits.py=C0", "? ? 100"},
		{"by the samples, or by small cases", "1.py=B1|2.py=C0|3.py=A1", "0 75 100"},
		{"it passes none", "pairs.py=A0|x.py=B2", "100 ? ?"},
		{"it passes two", "x.py=" + both, "? ? ?"},
		{"it passes two, and one is taken", "x.py=" + both + "|y.py=A0|digits.py=C0", "100 ? 100"},
		{"nothing is missing", "pairs.py=A0|maxsum.py=B0|digits.py=C0|x.py=B2|y.rar=", "100 100 100"},
		{"it would earn more than the named one", "pairs.py=A2|fixed.py=A0", "? - -"},
		{"it would earn less", "pairs.py=A0|brute.py=A1|other.py=A1", "100 - -"},
		{"the zip's name is shown to say nothing", "pairs.zip/1.py=A0|pairs.zip/2.py=B0|pairs.zip/3.py=C2", "100 100 ?"},
		{"the samples speak against the folder", "pairs/main.py=B0", "? ? -"},
		{"every source is a.py", "pairs/a.py=A0|maxsum/a.py=B1|digits/a.py=C0", "100 75 100"},
		{"a word misleads", "pairs.py=A0|sum_of_pairs_max.py=B0", "100 100 -"},
		{"a2 is not for A", "a1.py=A0|a2.py=B0|a3.py=C2", "100 100 ?"},
		{"the last version, though it is worse", "pairs.py=A0|pairs_v2.py=A1|maxsum (2).py=B1|maxsum (1).py=B0", "0 75 -"},
		{"no number may be the newest", "pairs.py=A0|pairs_v1.py=A1|pairs_v2.py=A2", "100 - -"},
		{"no order, and the marks agree", "maxsum_x.py=B1|maxsum_y.py=B2", "- 75 -"},
		{"no order, and they differ", "maxsum_x.py=B1|maxsum_y.py=B0", "- ? -"},
		{"final, in the student's favour", "pairs.py=A1|pairs_final.py=A0|old/maxsum.py=B1|maxsum.py=B0", "100 100 -"},
		{"final, against it", "pairs.py=A0|pairs_final.py=A1", "? - -"},
		{"a day before the month is no date", "pairs_30-09.py=A1|pairs_01-10.py=A0", "? - -"},
		{"an earlier version that names nothing", "sol_v1.py=A2|sol_v2.py=A0", "100 - -"},
		{"a later one that fails", "sol_v1.py=A0|sol_v2.py=A2|maxsum.py=B0|digits.py=C0", "? 100 100"},
		{"a module beside the sources", "pairs.py=" + imports + "|util.py=" + util + "|maxsum.py=B0", "100 100 -"},
		{"a module that no import names", "pairs/main.py=print(__import__('u').total(input()))|pairs/u.py=" + util, "100 - -"},
		{"a part in C", "pairs.c=" + callsAdd + "|add.c=" + add, "100 - -"},
		{"main makes a program of the named part", "main.c=" + callsAdd + "|pairs.c=" + add, "100 - -"},
		{"tools", "pairs.py=A0|test_pairs.py=import pairs|gen.py=print(1)|run.sh=exit 1|README.md=hi|notes.txt=hi", "100 - -"},
		{"a test does not stand in for what may be the solution", "A.py=A0|C.py=C0|test_maxsum.py=print()|x.py=B2", "100 ? 100"},
		{"a tool's name on a solution", "pairs.py=A0|test.py=B2", "100 ? -"},
		{"no extension", "pairs.txt=A0|maxsum=B2", "100 ? -"},
		{"a document for a problem", "pairs.py=A0|maxsum.pdf=%PDF|report.pdf=%PDF", "100 ? -"},
		{"a document that may hold anything", "pairs.py=A0|maxsum.py=B0|onlinetext.html=<p>|shot.png=", "100 100 ?"},
		{"the wrong extension", "pairs.c=#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }|B.c=B1", "100 75 -"},
		{"nothing but a document", "homework.docx=PK", "? ? ?"},
		{"an archive may hide a better try", "pairs.py=A0|maxsum.py=B1|digits.py=C0|again.7z=", "100 ? 100"},
		{"an unknown language", "pairs.zig=x|maxsum.py=B0", "? 100 -"},
		{"an unknown encoding", "pairs.py=# \xe9\nprint(3)", "? - -"},
		{"titles that are not known", "A - Watermelon.py=A0|B - Theatre Square.py=B0|C - Big Ones/c.py=C0", "100 100 100"},
		{"a course's number", "cs_101_2026_pairs.py=A0|src/hw_1_300_maxsum.py=B0", "100 100 -"},
		{"many programs", "week 1/alpha.py=A0|week 1/beta.py=B0|week 1/gamma.py=C0|week 1/delta.py=C0", "100 100 100"},
		{"folders for the parts of the work", "first/pairs.py=A0|Two Pointers/main.py=B0|Long Numbers/main.py=C0", "100 100 100"},
	} {
		files := "zed/pairs.py=A0|yan/pairs.py=A0|ann/" + strings.ReplaceAll(c.files, "|", "|ann/")
		want := "ann: " + c.want + "; yan: 100 - -; zed: 100 - -"
		if sheet := g.grade(g.contest(classOf(t, files), "", "")); board(sheet) != want {
			t.Errorf("%s:\n got %s\nwant %s\n%+v", c.name, board(sheet), want, sheet.Ambiguous)
		}
	}
}

func TestEvidenceAboutPeople(t *testing.T) {
	g := newGrader(t)
	const moodle = "_assignsubmission_file/"
	for _, c := range []struct{ name, roster, files, want string }{
		{"sections", "", "ann/pairs.py=A0|late/Cal Fry/pairs.py=A1|late/Na Li/maxsum.py=B0|Smith/Bo Wu/pairs.py=A0|Smith/Cy Ng/pairs.py=A0",
			"Bo Wu: 100 - -; Cal Fry: 0 - -; Cy Ng: 100 - -; Na Li: - 100 -; ann: 100 - -"},
		{"a section with a file of its own", "name\nAl Ng\nBo Ng\nCy Ng\nDi Ng\nEd Ng\nFay",
			"Fay/A.py=A0|Tue/gen.py=|Tue/Al Ng/A.py=A0|Tue/Bo Ng/A.py=A0|Tue/Cy Ng/A.py=A0|Tue/Di Ng/A.py=A0|Tue/Ed Ng/A.py=A1",
			"Al Ng: 100 - -; Bo Ng: 100 - -; Cy Ng: 100 - -; Di Ng: 100 - -; Ed Ng: 0 - -; Fay: 100 - -"},
		{"late work of somebody known", "", "ann/pairs.py=A1|bo/pairs.py=A0|late/ann/pairs.py=A0|late/ann_maxsum.py=B0",
			"ann: 100 100 -; bo: 100 - -"},
		{"a section or a student", "", "ann/pairs.py=A0|kim/laptop/pairs.py=A0|kim/tower/maxsum.py=B0",
			"ann: 100 - -; laptop: ? ? -; tower: ? ? -"},
		{"the roster says which", "name\nann\nkim", "ann/pairs.py=A0|kim/warmup/pairs.py=A0|kim/maxsum.py=B0",
			"ann: 100 - -; kim: 100 100 -"},
		{"a student on the roster, with two folders", "name\nann\nkim", "ann/pairs.py=A0|kim/laptop/pairs.py=A0|kim/tower/maxsum.py=B0",
			"ann: 100 - -; kim: 100 100 -"},
		{"folders that everybody has", "", "ann/warmup/pairs.py=A0|ann/bonus/maxsum.py=B0|bo/warmup/pairs.py=A1|bo/bonus/maxsum.py=B1",
			"ann: 100 100 -; bo: 0 75 -"},
		{"numbered folders that everybody has", "",
			"A/s1/go_001/x.py=A1|A/s1/go_002/x.py=A1|A/s1/go_003/x.py=A1|A/s1/go_004/x.py=A1|A/s1/go_005/x.py=A0|A/s2/go_001/x.py=A1|" +
				"A/s3/go_007/x.py=A1|A/s4/go_008/x.py=A1|A/s5/go_009/x.py=A0",
			"s1: 100 - -; s2: 0 - -; s3: 0 - -; s4: 0 - -; s5: 100 - -"},
		{"another's folder inside one's own", "", "ann/pairs.py=A0|bob/maxsum.py=B0|bob/ann/digits.py=C0",
			"ann: 100 ? ?; bob: - ? ?"},
		{"a stranger's folder inside one's own", "name\nAnn Lee\nZoe Marchetti", "Ann Lee/pairs.py=A0|Ann Lee/Zoey Marcheti/A.py=A0|Bo/A.py=A0",
			"Ann Lee: ? - -; Bo: 100 - -; Zoe Marchetti: ? - -; Zoey Marcheti: ? - -"},
		{"one student's versions", "", "ann_v1/pairs.py=A1|ann_v2/pairs.py=A0|bo/A.py=A0", "ann: 100 - -; bo: 100 - -"},
		{"the coach's own", "", "ann/pairs.py=A0|bo/maxsum.py=B0|cy/digits.py=C0|my solutions/pairs.py=A0|my solutions/maxsum.py=B0",
			"ann: 100 - -; bo: - 100 -; cy: ? ? 100"},
		{"mail", "", "ann/pairs.py=A0|bo/A.py=A0|bo/B.py=B0|bo/C.py=C0|Re homework.eml=", "ann: 100 ? ?; bo: 100 100 100"},
		{"mail with a sender", "", "ann/pairs.py=A0|bo/A.py=A0|help.eml=From: Bo <b@example.org>\n\nhi", "ann: 100 - -; bo: 100 ? ?"},
		{"a program in a sheet", "", "ann/pairs.py=A0|bo/A.py=A0|form.csv=Ann,\"#include <stdio.h>\"", "ann: 100 ? ?; bo: 100 ? ?"},
		{"a correction that is nobody's", "", "ann/pairs.py=a=1\nb=2\nc=3\nprint(3)|bo/A.py=A0|pairs_fixed.py=a=1\nb=2\nc=3\nprint(35)",
			"ann: ? - -; bo: 100 - -"},
		{"a correction under a shorter name", "", "Olga Petrenko/maxsum.py=B1|bo/pairs.py=A0|Olga P - maxsum FIXED.py=B0",
			"Olga P: - ? -; Olga Petrenko: - ? -; bo: 100 - -"},
		{"accents and hyphens", "name\nJosé Muñoz\nFatima Al-Sayed", "MUNOZ_JOSE/pairs.py=A0|Fatima Alsayed/pairs.py=A0",
			"Fatima Al-Sayed: 100 - -; José Muñoz: 100 - -"},
		{"a friend's file", "name,id\nOwen Gall,11\nAlexis Romero,12", "gallowen_11_551_pairs.py=A0|gallowen_11_552_alexis_pairs.py=A1",
			"Alexis Romero: ? - -; Owen Gall: ? - -"},
		{"a partner's name in the source", "name\nAnn Lee\nBo Wu", "Ann Lee/pairs.py=# Ann Lee and Wu, Bo\nprint(35)|Bo Wu/B.py=B0",
			"Ann Lee: 0 - -; Bo Wu: ? 100 -"},
		{"a name that has changed", "", "x/Eva Hart_7" + moodle + "A.py=A1|x (1)/Eva Osei_7" + moodle + "A.py=A0", "Eva Hart: 100 - -"},
		{"Canvas's test student", "", "studenttest_99_551_A.py=A0|leeann_11_552_A.py=A0", "leeann: 100 - -"},
		{"the set's folders", "", "ann/pairs.py=A0|problems.toml=|problems/pairs/gen.py=|solutions/pairs.py=A0", "ann: 100 - -"},
		{"a student's copy of the set", "", "ann/problems.toml=|ann/solutions/pairs.py=A0|bo/pairs.py=A0", "ann: 100 - -; bo: 100 - -"},
		{"one name in two sections", "", "sec 1/Li Wei/pairs.py=A0|sec 1/ann/pairs.py=A0|sec 2/Li Wei/maxsum.py=B0|sec 2/bo/pairs.py=A0",
			"Li Wei (sec 1/Li Wei): 100 ? -; Li Wei (sec 2/Li Wei): ? 100 -; ann: 100 - -; bo: 100 - -"},
		{"Moodle, an assignment for each problem", "", "x.zip/Ann_1" + moodle + "pairs.py=A0|y.zip/Ann_2" + moodle + "maxsum.py=B0",
			"Ann: 100 100 -"},
		{"Moodle, namesakes in one of them", "",
			"x/Ann_1" + moodle + "pairs.py=A0|x/Ann_2" + moodle + "pairs.py=A1|y/Ann_3" + moodle + "maxsum.py=B0",
			"Ann (Participant 1): 100 ? -; Ann (Participant 2): 0 ? -; Ann (Participant 3): ? 100 -"},
		{"Moodle, where numbers stay", "",
			"x/Ann_1" + moodle + "pairs.py=A0|x/Bo_5" + moodle + "pairs.py=A0|y/Ann_2" + moodle + "B.py=B0|y/Bo_5" + moodle + "B.py=B0",
			"Ann (Participant 1): 100 ? -; Ann (Participant 2): ? 100 -; Bo: 100 100 -"},
		{"namesakes on the roster", "name,id\nAnn,1\nAnn,2", "F (File responses)/pairs - Ann.py=A0|F (File responses)/B - Ann.py=B0",
			"Ann (1): ? ? -; Ann (2): ? ? -; Ann (B - Ann.py): ? 100 -; Ann (pairs - Ann.py): 100 ? -"},
		{"Lian is not An Li", "name\nAn Li\nBo Wu\nTotal", "Lian/pairs.py=A0|wubo_12_551_pairs.py=A0|wubo_12_552_B.py=B0",
			"An Li: ? - -; Bo Wu: 100 100 -; Lian: 100 - -"},
		{"a stranger", "name\nAnn Lee\nDee Fox", "Ann Lee/pairs.py=A0|Eve Adams/pairs.py=A0",
			"Ann Lee: 100 - -; Dee Fox: - - -; Eve Adams: 100 - -"},
		{"a stranger by Canvas's ids", "name,id\nAnn Lee,11\nDee Fox,12", "leeann_11_551_pairs.py=A0|eve_13_552_pairs.py=A0",
			"Ann Lee: 100 - -; Dee Fox: - - -; eve: 100 - -"},
		{"another family name", "name\nHannah Pierce\nBo Wu", "Hannah Pierce/pairs.py=A1|Bo Wu/A.py=A0|hannah.li_pairs.py=A0",
			"Bo Wu: 100 - -; Hannah Pierce: ? - -; hannah.li: ? - -"},
		{"a nickname", "name\nAnn Lee\nBo Wu", "Ann Lee/pairs.py=A0|Bo Wu/pairs.py=A0|Bo Wu/B.py=B0|xXx/maxsum.py=B0",
			"Ann Lee: 100 ? -; Bo Wu: 100 100 -; xXx: ? 100 -"},
		{"spellings", "", "pairs/ann_lee.py=A0|maxsum/Ann Lee.py=B0|pairs/bo.py=A0|digits/bo_wu.py=C0",
			"Ann Lee: 100 100 -; bo: 100 - ?; bo_wu: ? - 100"},
		{"two whose names are alike", "", "ann/pairs.py=A0|ann_k/pairs.py=A1|Li A/pairs.py=A0|Li B/pairs.py=A1",
			"Li A: 100 - -; Li B: 0 - -; ann: 100 - -; ann_k: 0 - -"},
		{"a second folder", "", "ann/pairs.py=A1|ann_resubmit/pairs.py=A0", "ann: ? - -; ann_resubmit: ? - -"},
		{"loose files", "", "ann_q1.py=A0|ann_hw2.py=B0|digits-ann.py=C0|bo_1.py=A0|bo_2.py=B0",
			"ann: 100 100 100; bo_1: ? ? ?; bo_2: ? ? ?"},
		{"a file that is nobody's", "", "ann/pairs.py=A0|bo/maxsum.py=B0|pairs.py=A0|solution.py=C0|gen.py=print(1)",
			"ann: 100 - ?; bo: ? 100 ?"},
		{"a download that is damaged", "", "submissions.zip/leeann_11_551_pairs.py=A0|submissions (1).zip=PK", "leeann: 100 ? ?"},
	} {
		if sheet := g.grade(g.contest(classOf(t, c.files), c.roster, "")); board(sheet) != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, board(sheet), c.want)
		}
	}
}

func TestDecisions(t *testing.T) {
	g := newGrader(t)
	const files = "ann/pairs_x.py=A0|ann/pairs_y.py=A1|ann/hw.rar=|bo/x.py=B2|bo_final/digits.py=C0|pairs.py=A0|" +
		"kim/laptop/pairs.py=A0|kim/tower/maxsum.py=B0|starter/pairs.py=A3|rae.rar=|lu/pairs.py=A0|lu/Mo Ng/pairs.py=A1"
	const decided = `count.ann.pairs = "ann/pairs_y.py"
		mark.ANN.b = { points = 12.5, reason = "unpacked" }
		count.ann.digits = ""
		count.bo_final.maxsum = 'bo\x.py'
		count.bo.pairs = "pairs.py"
		same.bo_final = "bo"
		folder.kim = "student"
		ignore."starter/" = true
		ignore."rae.rar" = true
		mark.rae.digits = { points = 100, reason = "unpacked" }
		folder.lu = "section"`
	const want = "Mo Ng: 0 - -; ann: 0 12.5 -; bo: 100 75 100; kim: 100 100 -; lu: 100 - -; rae: - - 100"
	for _, wrapper := range []string{"", "class/", "next week.zip/"} {
		class := classOf(t, wrapper+strings.ReplaceAll(files, "|", "|"+wrapper))
		if sheet := g.grade(g.contest(class, "", decided)); board(sheet) != want || len(sheet.Decided) != 11 {
			t.Errorf("in %q:\n got %s\nwant %s\n%+v", wrapper, board(sheet), want, sheet.Decided)
		}
		if questions := g.ask(g.contest(class, "", decided)); questions != nil {
			t.Errorf("in %q, %+v are still open", wrapper, questions)
		}
	}
	for line, want := range map[string]string{
		`count.anne.pairs = "ann/pairs_x.py"`:                  `nobody named "anne" (the nearest is "ann")`,
		`count.ann.sum = "ann/pairs_x.py"`:                     `no problem "sum"`,
		`count.ann.pairs = "ann/gone.py"`:                      "no file ann/gone.py",
		`count.ann.pairs = "ann/hw.rar"`:                       "only get a mark by hand",
		`count.ann.pairs = "ann"`:                              "could mean ann/pairs_x.py or ann/pairs_y.py",
		`ignore."x.py" = true`:                                 "no such file or folder",
		`same.ann = "nobody"`:                                  `nobody named "nobody"`,
		`same.ann = "bo"`:                                      "two students of the roster",
		`folder.gone = "section"`:                              "no such folder",
		`mark.ann.pairs = { points = 101, reason = "x" }`:      "at most 100",
		"count.ann.pairs = ''\ncount.ann.A = 'ann/pairs_x.py'": "another line decides",
	} {
		_, err := NewPlan(g.runner, g.contest(classOf(t, files), "name\nann\nbo", "\n"+line))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "decisions.toml:") {
			t.Errorf("%s gave %v, want %q", line, err, want)
		}
	}
}

// What the coach passes over is not lost, and asks no second question if it was a try at the same problem.
func TestWhatADecisionPassesOver(t *testing.T) {
	g := newGrader(t)
	for _, c := range []struct{ files, decided, want string }{
		{"ann/pairs.py=B0|ann/maxsum.py=A0", `count.ann.pairs = "ann/maxsum.py"`, "ann: 100 ? -"},
		{"ann/pairs.py=A0|bo/B.py=B0", `count.bo.pairs = "ann/pairs.py"`, "ann: ? - -; bo: 100 100 -"},
		{"x.zip/lee_11_551_q.py=B2|x (1).zip/lee_11_551_q.py=B2", `count.lee.B = "x.zip/lee_11_551_q.py"`, "lee: - 75 -"},
		{"x.zip/lee_11_551_q.py=B2|x (1).zip/lee_11_551_q.py=B2", `count.lee.B = "lee_11_551_q.py"`, "lee: - 75 -"},
		{"x/Li_7_assignsubmission_file/q.py=B2|y/Li_7_assignsubmission_file_q.py=B2", `ignore."Li_7_assignsubmission_file/q.py" = true
			count.Li.A = ""`, "Li: - - -"},
		{"sec 1/Li/A.py=A0|sec 2/Li/A.py=A1|sec 2/bo/A.py=A0", `ignore."sec 1/Li" = true
			same."Li (sec 2/Li)" = ""`, "Li: 0 - -; bo: 100 - -"},
		{"ann/x.py=A0|ann/y.py=A1", `count.ann.pairs = "ann/x.py"`, "ann: 100 - -"},
	} {
		if got := board(g.grade(g.contest(classOf(t, c.files), "", c.decided))); got != c.want {
			t.Errorf("%s gave %s, want %s", c.files, got, c.want)
		}
	}
	twice := classOf(t, "x.zip/lee_11_551_q.rar=Rar|x (1).zip/lee_11_551_q.rar=Rar")
	if questions := g.ask(g.contest(twice, "", "")); len(questions) != 1 || questions[0].Otherwise != `ignore."lee_11_551_q.rar" = true` {
		t.Errorf("a file that two downloads have asks %v", questions)
	}
	if questions := g.ask(g.contest(classOf(t, "ann/pairs.py=# \xe9\nprint(3)"), "", "")); len(questions) != 1 {
		t.Errorf("a source in an unknown encoding asks %v", questions)
	}
}

func TestPartnersAndStrangersAreAskedAbout(t *testing.T) {
	g := newGrader(t)
	const names = "name,id,section\nTessa Roe,1,A\nUma Rao,2,B\nAl Ng,3,A"
	class := classOf(t, "Tessa & Uma/pairs.py=A0|Al Ng/pairs.py=A1|Victor Hale/pairs.py=A0")
	questions := g.ask(g.contest(class, names, ""))
	if len(questions) != 2 || questions[0].Choices[1] != `same."Tessa & Uma" = "Tessa Roe"  # 1, A` {
		t.Fatalf("the questions are %q", questions)
	}
	sheet := g.grade(g.contest(class, names, questions[0].Choices[0]+"\n"+questions[1].Choices[2]))
	if want := "Al Ng: 0 - -; Tessa Roe: 100 - -; Uma Rao: 100 - -"; board(sheet) != want {
		t.Errorf("got %s, want %s", board(sheet), want)
	}
}

func TestDecisionsOutlastAMoveBesideOtherFolders(t *testing.T) {
	g := newGrader(t)
	const decided = `ignore."sec 1/Li/x.rar" = true
		same."Li (sec 2/Li)" = ""`
	class := classOf(t, "inbox/sec 1/Li/A.py=A0|inbox/sec 1/Li/x.rar=|inbox/sec 1/bo/A.py=A0|inbox/sec 2/Li/A.py=A1|inbox/sec 2/cy/A.py=A0|dee/A.py=A0")
	const want = "Li (sec 1/Li): 100 - -; Li (sec 2/Li): 0 - -; bo: 100 - -; cy: 100 - -; dee: 100 - -"
	if got := board(g.grade(g.contest(class, "", decided))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
