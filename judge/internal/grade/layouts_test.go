package grade

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/roster"
	"example.com/cpjudge/runner/problem"
)

// downloadOf takes paths joined by "|". One such as "x.zip:a.c:b.c" is a zip, and one such as "a.c=1" has that text.
func downloadOf(t *testing.T, files string) fstest.MapFS {
	t.Helper()
	folder := fstest.MapFS{}
	for file := range strings.SplitSeq(files, "|") {
		name, text, hasText := strings.Cut(file, "=")
		if !hasText {
			text = file
		}
		if outer, inner, isZip := strings.Cut(file, ":"); isZip {
			var b bytes.Buffer
			w := zip.NewWriter(&b)
			if err := errors.Join(w.AddFS(folderOf(strings.Split(inner, ":")...)), w.Close()); err != nil {
				t.Fatal(err)
			}
			name, text = outer, b.String()
		}
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder
}

func TestDownloads(t *testing.T) {
	r := shared
	for _, c := range []struct{ name, ids, files, want string }{
		{"Canvas", "task1 task11", "leeann_11_551_task1.c|roybob_LATE_12_552_task1-1.c|wu_13_text.html",
			"Canvas: leeann=leeann_11_551_task1.c; roybob=roybob_LATE_12_552_task1-1.c; wu ambiguous; wu_13_text.html?"},
		{"Canvas, namesakes", "a b", "lee_11_551_a.c|lee_12_552_a.c", "Canvas: lee (11)=lee_11_551_a.c; lee (12)=lee_12_552_a.c"},
		{"Canvas, anonymous", "a b", "anon_x7Ab2_551_a.c|LATE_anon_Qq1zz_552_a.c", "Canvas: anon_Qq1zz=LATE_anon_Qq1zz_552_a.c; anon_x7Ab2=anon_x7Ab2_551_a.c"},
		{"Canvas, a zip", "a b", "lee_11_551_hw-1.zip:hw/a.c", "Canvas: lee=lee_11_551_hw-1.zip/hw/a.c"},
		{"Canvas, digits in the file's name", "a b", "lee_11_551_7_8_a.c", "Canvas: lee=lee_11_551_7_8_a.c"},
		{"Canvas, modules uploaded again", "a", "lee_11_551_main-1.py=import util|lee_11_552_util-1.py", "Canvas: lee=lee_11_551_main-1.py"},
		{"not Canvas", "a b", "cs_2024_17_a.c|cs_2024_18_a.c", ": cs_2024_17=cs_2024_17_a.c; cs_2024_18=cs_2024_18_a.c"},
		{"Canvas for each problem", "a b", "a.zip:lee_11_551_x.c|b/lee_11_552_y.c|b/wu_12_553_a.c",
			"Canvas: lee=a.zip/lee_11_551_x.c; lee=b/lee_11_552_y.c; wu=b/wu_12_553_a.c"},
		{"Moodle", "a b", "Ann Lee_7_assignsubmission_file/a.c|Bo Wu_8_assignsubmission_file_/a.c|Bo Wu_8_assignsubmission_onlinetext/onlinetext.html",
			"Moodle: Ann Lee=Ann Lee_7_assignsubmission_file/a.c; Bo Wu=Bo Wu_8_assignsubmission_file_/a.c; Bo Wu_8_assignsubmission_onlinetext/onlinetext.html?"},
		{"Moodle, flat", "a b", "Ann Lee_7_assignsubmission_file_a.c|Default team_assignsubmission_file_a.c",
			"Moodle: Ann Lee=Ann Lee_7_assignsubmission_file_a.c; Default team=Default team_assignsubmission_file_a.c"},
		{"Forms", "a b", "Code (File responses)/a - Ann Lee.c|Code (File responses)/a - Ann Lee(1).c",
			"Google Forms: Ann Lee=Code (File responses)/a - Ann Lee(1).c,Code (File responses)/a - Ann Lee.c"},
		{"Forms, a question for each problem", "a b", "F (File responses)/A  (File responses)/x - y - Ann.c|F (File responses)/B (File responses)/x - Ann.c",
			"Google Forms: Ann=F (File responses)/A  (File responses)/x - y - Ann.c; Ann=F (File responses)/B (File responses)/x - Ann.c"},
		{"Classroom", "a", "hw-1-submissions/hw-1-ann-l/src/x.py|hw-1-submissions/hw-1-ann-l/tests/t.py|hw-1-submissions/hw-1-bo/README.md",
			"GitHub Classroom: ann-l=hw-1-submissions/hw-1-ann-l/src/x.py; bo missing"},
		{"by problem", "a b", "a/ann.c|a/ann (1).c|a/lee-2.c|a/bo/x.c|a/cy_a.c|a/notes.txt|B/Ann.py",
			"PROBLEM/NAME.EXT: Ann=a/ann (1).c; not a/ann.c; Ann=B/Ann.py; bo=a/bo/x.c; cy=a/cy_a.c; lee-2=a/lee-2.c; a/notes.txt?"},
		{"by problem, wrapped", "a b", "class/a/ann.c|class/a/bo.c", "PROBLEM/NAME.EXT: ann=class/a/ann.c; bo=class/a/bo.c"},
		{"one student's program", "a b", "ann/a/main.c|ann/a/util.c", ": ann=ann/a"},
		{"one student's program, with no file named main", "a b", "ann/a/x.c=int main() {}|ann/a/y.c=// main()", ": ann=ann/a"},
		{"zips", "a b", "ann.zip:ann/a.c|bo.zip:a/x.c|cy_a.zip:z/main.c|dee.zip=broken|eve.rar",
			"a zip for each student: ann=ann.zip/ann/a.c; bo=bo.zip/a/x.c; cy=cy_a.zip/z/main.c; dee ambiguous; eve ambiguous; dee.zip?; eve.rar?"},
		{"a lone zip", "a b", "all.zip:ann/a.c:bo/a.c", ": ann=all.zip/ann/a.c; bo=all.zip/bo/a.c"},
		{"initials and short names", "pairs a b", "ann_b_pairs.c|ann_p_pairs.c|ann_q_pairs.c|li_bin_pairs.c|li_gen_pairs.c",
			": ann_b=ann_b_pairs.c; ann_p=ann_p_pairs.c; ann_q=ann_q_pairs.c; li_bin=li_bin_pairs.c; li_gen=li_gen_pairs.c"},
		{"numbers that tell students apart", "a b", "x_upload_1/a.c|x_upload_2/a.c|x_upload_3/a.c",
			": x_upload_1=x_upload_1/a.c; x_upload_2=x_upload_2/a.c; x_upload_3=x_upload_3/a.c"},
		{"ids that look like dates", "a b", "2026_1_17_a.c|2026_1_18_a.c|2026_1_19_a.c",
			": 2026_1_17=2026_1_17_a.c; 2026_1_18=2026_1_18_a.c; 2026_1_19=2026_1_19_a.c"},
		{"names alone", "a", "ann.c|bo_li.py|notes.txt", "NAME.EXT: ann=ann.c; bo_li=bo_li.py; notes.txt?"},
		{"the only source", "a", "v/x.c|v/x.txt|w/other.c|x/other (1).c|y/other.c|y/x.c|z/CMakeFiles/id.c|z/x.c|z/run.sh",
			": v=v/x.c; y~y/x.c; z=z/x.c; w missing; x missing; v/x.txt?"},
		{"the only source, of two problems", "a b", "v/x.c|w/a.c", ": v~v/x.c; w=w/a.c"},
		{"tries", "a b", "v/a (1).c|w/a.c|w/a-1.c|x/a(1).c|x/a(2).c|y/a/a.py|y/a/a (1).py|z/a.c|z/old/a.c",
			": v=v/a (1).c; w=w/a-1.c; not w/a.c; x=x/a(2).c; not x/a(1).c; y=y/a/a (1).py; not y/a/a.py; z=z/a.c,z/old/a.c"},
		{"copies", "a b", "x/a.c=1\n|x/a/a.c=1\r\n|x/a (1).c=1\n|y/a.c=1|y/a.py=1", ": x=x/a (1).c; y=y/a.c,y/a.py"},
		{"a try, or another problem", "task task1", "x/task-1.c|y/task.c", ": x~x/task-1.c; y=y/task.c"},
		{"digits are not joined", "task11 b", "x/task1-1.c|y/Task 11.c", ": x~x/task1-1.c; y=y/Task 11.c"},
		{"a seat is no id of Canvas's", "a b", "lop_10_1_a.c|lop_10_2_a.py", ": lop_10_1=lop_10_1_a.c; lop_10_2=lop_10_2_a.py"},
		{"Canvas, with small ids", "a b", "ann_1_1_a.c|bo_2_2_a.c", "Canvas: ann=ann_1_1_a.c; bo=bo_2_2_a.c"},
		{"not Forms", "a", "Ann - hw.c|Bo - hw.c", "NAME.EXT: Ann=Ann - hw.c; Bo=Bo - hw.c"},
		{"Moodle for each problem", "a b", "a/Ann_1_assignsubmission_file/x.c|b/Ann_2_assignsubmission_file/x.c",
			"Moodle: Ann=a/Ann_1_assignsubmission_file/x.c; Ann=b/Ann_2_assignsubmission_file/x.c"},
		{"one text for two problems", "a b", "a/Bo_1_assignsubmission_file/x.c=1|b/Bo_1_assignsubmission_file/x.c=1",
			"Moodle: Bo=a/Bo_1_assignsubmission_file/x.c; Bo=b/Bo_1_assignsubmission_file/x.c"},
		{"Canvas, teams", "a b", "team_2_1003_5004_a.c|team_3_1004_5005_a.c", "Canvas: team_2=team_2_1003_5004_a.c; team_3=team_3_1004_5005_a.c"},
		{"Blackboard", "a b", "W_1_al_li_attempt_2026-09-30-10-00-00_a.c|W_1_al_li_attempt_2026-10-01-09-00-00_a.c|" +
			"W_1_bo_li_attempt_2026-09-30-10-00-00.txt", "Blackboard: al_li=W_1_al_li_attempt_2026-10-01-09-00-00_a.c; " +
			"not W_1_al_li_attempt_2026-09-30-10-00-00_a.c; bo_li missing"},
		{"Autolab", "a", "al@x.edu_9_handin.c|al@x.edu_10_handin.c", "Autolab: al@x.edu=al@x.edu_10_handin.c; not al@x.edu_9_handin.c"},
		{"Classroom for each problem", "a b", "a-submissions/a-ann/x.c|b-submissions/b-ann/x.c",
			"GitHub Classroom: ann=a-submissions/a-ann/x.c; ann=b-submissions/b-ann/x.c"},
		{"by problem, with others that are not known", "a", "a/ann.c|a/bo.c|p/ann.c|p/bo.c|q/ann.c|q/bo.c",
			"PROBLEM/NAME.EXT: ann=a/ann.c; bo=a/bo.c; p/ann.c?; p/bo.c?; q/ann.c?; q/bo.c?"},
		{"by problem, with a header", "a", "w/a/ann.py|w/a/bo.py|w/a/x.h", "PROBLEM/NAME.EXT: ann=w/a/ann.py; bo=w/a/bo.py; w/a/x.h?"},
		{"modules", "a", "ann/a/hw.py=import helper|ann/a/helper.py|ann/a/test_hw.py=import hw", ": ann=ann/a"},
		{"main in a deeper folder", "a b", "x/a/a.py|x/a/old/main.py|y/a/a.py|y/a/tests/main.py", ": x=x/a/a.py; y=y/a/a.py"},
		{"a virtual environment", "a", "x/venv/x.py|x/venv/pyvenv.cfg|x/venv/bin/y.py|y/a.c", ": x=x/venv/x.py; y=y/a.c"},
		{"main, and another program", "a b", "x/a/main.py|x/a/a.py|y/a/main.py=from a import f|y/a/a.py", ": x=x/a/a.py; y=y/a"},
		{"a part with a number", "a b", "x/a/main.c=int main() {}|x/a/main-1.c|y/a.c", ": x=x/a; y=y/a.c"},
		{"zips beside sources", "a b", "x/a/a.py|x/a/given.zip:main.py|y/a.py|y/a.zip:a.c", ": x=x/a/a.py; y=y/a.py,y/a.zip/a.c"},
		{"notes beside the only source", "a", "x/a.txt|x/x.c|y/a.c", ": x=x/x.c; y=y/a.c; x/a.txt?"},
		{"too deep", "a b", "x/a.c|y/a.c|y/" + strings.Repeat("d/", 40) + "f", ": x=x/a.c; y=y/a.c; y/" + strings.Repeat("d/", 32) + "d?"},
	} {
		plan := planOf(t, r, downloadOf(t, c.files), Shard{}, strings.Fields(c.ids)...)
		if got := plan.Sheet.Layout + ": " + summary(plan); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestStatedLayouts(t *testing.T) {
	r := shared
	for _, c := range []struct{ layout, files, want string }{
		{"{problem}/{name}", "two-sum/ann.c|TwoSum/bo/x.c|misc/cy.c", "ann=two-sum/ann.c; bo=TwoSum/bo/x.c; misc?"},
		{"{problem}-{name}", "wrap/two-sum-ann-lee.c|wrap/b-ann-lee.c|wrap/b-ann-lee (1).c", "ann-lee=wrap/two-sum-ann-lee.c; ann-lee=wrap/b-ann-lee (1).c; not wrap/b-ann-lee.c"},
		{"*/{id} {name}", "1A/17 Ann Lee/two_sum.c|1B/18 Ann Lee.zip:two-sum.c", "Ann Lee (17)=1A/17 Ann Lee/two_sum.c; Ann Lee (18)=1B/18 Ann Lee.zip/two-sum.c"},
		{"{name}/hw/{problem}.cpp", "ann/hw/two-sum.cpp|ann/hw/b.py|bo/x", "ann=ann/hw/two-sum.cpp; bo missing; ann/hw/b.py?; bo/x?"},
		{"{name}/*/*", "ann/9/b.c|ann/10/b.c", "ann=ann/10/b.c; not ann/9/b.c; ann missing"},
		{"{id}_*", "7_b_try1.c|7_b_try2.c", "7=7_b_try2.c; not 7_b_try1.c; 7 missing"},
		{"Folders", "cs_2024_17_two-sum.c", "cs_2024_17=cs_2024_17_two-sum.c"},
		{"canvas", "wrap/cs_2024_17_two-sum.c", "cs=wrap/cs_2024_17_two-sum.c"},
	} {
		contest := Contest{Download: intake.Download{FS: downloadOf(t, c.files), Layout: c.layout}}
		if got := summary(planWith(t, r, contest, "two-sum", "b")); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.layout, got, c.want)
		}
	}
}

func TestSourcesWithNoExtension(t *testing.T) {
	d := intake.Download{FS: downloadOf(t, "7_file1_submission1|7_file1_submission2|info.csv"), Layout: "{id}_*", Language: "c"}
	const want = "7=7_file1_submission2; not 7_file1_submission1; info.csv?"
	if got := summary(planWith(t, shared, Contest{Download: d}, "a")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheLastTry(t *testing.T) {
	r := shared
	for _, c := range []struct{ files, newer, want string }{
		{"x/a.c|x/a (2).c|x/a (10).c", "x/a.c", "x=x/a (10).c; not x/a (2).c; not x/a.c"},
		{"x/a.c=1|x/a-1.c=2|x/a-2.c=1", "", "x=x/a-2.c; not x/a-1.c"},
		{"x/a.c|x/a.py", "x/a.c", "x=x/a.c; not x/a.py"},
		{"x/a.c|x/a.py", "", "x=x/a.c,x/a.py"},
		{"x/hw.zip:a.c|x/hw (1).zip:src/a.c|y/b.c", "", "x=x/hw (1).zip/src/a.c; not x/hw.zip/a.c; y=y/b.c; y missing"},
		{"x_1_552_a.c|x_1_551_a-1.c", "", "x=x_1_552_a.c; not x_1_551_a-1.c"},
		{"a - x.c|a - x(1).c", "a - x.c", "x=a - x.c; not a - x(1).c"},
	} {
		folder := downloadOf(t, c.files)
		if c.newer != "" {
			folder[c.newer].ModTime = time.Time{}.Add(time.Hour)
		}
		if got := summary(planWith(t, r, Contest{Download: intake.Download{FS: folder}, Attempt: "last"}, "a", "b")); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.files, got, c.want)
		}
	}
}

func TestRosters(t *testing.T) {
	r := shared
	for _, c := range []struct{ name, roster, files, want string }{
		{"by name, id or both", "name,id\nAnn Lee,007\nBo Wu,8\n张三,2024001\nDee,10", "lee_ann/a.c|7_b.c|8/a.c|2024001张三/a.c|eve/a.c",
			"Ann Lee 007 2; Bo Wu 8 1; Dee 10 0 absent; eve  1 unlisted; 张三 2024001 1"},
		{"Canvas", "Student,ID,SIS User ID\n  Points Possible,,\n\"Lee, Ann\",11,s1\n\"Lee, Ann\",12,s2\n\"Student, Test\",99,", "leeann_12_551_a.c",
			"Lee, Ann (11) 11 0 absent; Lee, Ann (12) 12 1"},
		{"a namesake who is not listed", "name,id\nAnn Lee,11", "leeann_11_551_a.c|leeann_12_552_b.c", "Ann Lee 11 1; leeann 12 1 unlisted"},
		{"another's number", "name,id\nAnn Lee,12\nBo Wu,11", "leeann_11_551_a.c|kimjo_12_552_a.c",
			"Ann Lee 12 0 absent; Bo Wu 11 0 absent; kimjo 12 1 unlisted; leeann 11 1 unlisted"},
		{"a nickname", "name,id\nRobert Roy,11", "roybob_11_551_a.c", "Robert Roy 11 1"},
		{"names that are only alike", "name\nLi Wei\nLi Nan", "Li Wei/a.c|Wei Li/b.c|Lin An/a.c", "Li Nan  0 absent; Li Wei  1; Lin An  1 unlisted; Wei Li  1 unlisted"},
		{"a name that fits two", "name\nLi Yang\nYang Li", "liyang/a.c|Yang Li/a.c", "Li Yang  0 absent; liyang  0 unlisted; Yang Li  0"},
		{"Moodle", "Identifier,Full name\nParticipant 7,Ann Lee\nParticipant 8,Bo", "Participant_7_assignsubmission_file/a.c",
			"Ann Lee Participant 7 1; Bo Participant 8 0 absent"},
		{"Classroom", "identifier,github_username,github_id,name\ns1,Octo,5,\ns2,,,", "hw-submissions/hw-octo/a.c", "s1 s1 1; s2 s2 0 absent"},
	} {
		class, err := roster.Open(problem.Text(c.roster), nil)
		if err != nil {
			t.Fatal(err)
		}
		plan := planWith(t, r, Contest{Download: intake.Download{FS: downloadOf(t, c.files)}, Roster: class.Entries}, "a", "b")
		var found []string
		for _, s := range plan.Sheet.Contestants {
			handedIn := strings.Count("; "+summary(plan), "; "+s.Name+"=")
			remark := map[[2]bool]string{{true, false}: " absent", {false, true}: " unlisted"}[[2]bool{s.Absent, s.Unlisted}]
			found = append(found, fmt.Sprintf("%s %s %d%s", s.Name, s.ID, handedIn, remark))
		}
		if got := strings.Join(found, "; "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}
