package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// handedIn is one file of the class that every layout holds.
type handedIn struct {
	name, login string
	id          int
	problem     string
	extension   string
	text        string
}

func zipOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	if err := errors.Join(w.AddFS(folder), w.Close()); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// packed turns the files under a path such as "ann.zip/" into that zip.
func packed(t *testing.T, files map[string]string) map[string]string {
	outer, zips := map[string]string{}, map[string]map[string]string{}
	for name, text := range files {
		archive, inner, isPacked := strings.Cut(name, ".zip/")
		if !isPacked {
			outer[name] = text
			continue
		} else if zips[archive] == nil {
			zips[archive] = map[string]string{}
		}
		zips[archive][inner] = text
	}
	for archive, inner := range zips {
		outer[archive+".zip"] = zipOf(t, packed(t, inner))
	}
	return outer
}

func TestEveryLayoutGivesTheSameMarks(t *testing.T) {
	need(t, "gcc", "python3")
	t.Parallel()
	const inC = "#include <stdio.h>\nint main(void) { int n; scanf(\"%%d\", &n); printf(\"%%d\\n\", %s); }"
	class := []handedIn{
		{"Ann Lee", "ann-l", 1001, "task1", ".c", fmt.Sprintf(inC, "n")},
		{"Ann Lee", "ann-l", 1001, "task11", ".py", "print(2 * int(input()))"},
		{"Bob Roy", "bobr", 1002, "task1", ".py", "print(1)"},
		{"Bob Roy", "bobr", 1002, "task11", ".c", "not C"},
		{"Zoë Wu", "zwu", 1003, "task11", ".c", fmt.Sprintf(inC, "4")},
	}
	const want = "1,Ann Lee,1001,100,100,200|2,Zoë Wu,1003,,70,70|3,Bob Roy,1002,30,0,30|4,Dee Fox,1004,,,0"
	dir := t.TempDir()
	const groups = "scoring = 'points'\ngroup.one.points = 30\ngroup.two.points = 70\n"
	const cases = "case.a = { input = 1, answer = %d, group = 'one' }\ncase.b = { input = 2, answer = %d, group = 'two' }"
	writeFiles(t, dir, map[string]string{
		"problems.toml":              "[problem.task1]\n" + groups + "[problem.task11]\n" + groups,
		"problems/task1/cases.toml":  fmt.Sprintf(cases, 1, 2),
		"problems/task11/cases.toml": fmt.Sprintf(cases, 2, 4),
		"roster.csv":                 "Name,ID,Login\nAnn Lee,1001,ann-l\nBob Roy,1002,bobr\nZoë Wu,1003,zwu\nDee Fox,1004,dee\n",
	})
	for i, layout := range []struct{ said, path, flag string }{
		{"", "{name}/{problem}{.}", ""},
		{"", "{name}_{problem}{.}", ""},
		{"Canvas", "{sortable}_{id}_{serial}_{problem}{.}", ""},
		{"Canvas", "{sortable}_LATE_{id}_{serial}_{problem}-1{.}", ""},
		{"Canvas", "{sortable}_{id}_{id}_week 1.zip/week 1/{problem}{.}", ""},
		{"Canvas", "{problem}.zip/{sortable}_{id}_{serial}_main{.}", ""},
		{"Moodle", "{name}_7{id}_assignsubmission_file/{problem}{.}", ""},
		{"Moodle", "{name}_7{id}_assignsubmission_file_{problem}{.}", ""},
		{"Moodle", "{name}_7{id}_assignsubmission_file_/mine.zip/{problem}/main{.}", ""},
		{"Moodle", "{problem}/{name}_{serial}_assignsubmission_file/x{.}", ""},
		{"Google Forms", "Code (File responses)/{problem} - {name}{.}", ""},
		{"Google Forms", "Week 1 (File responses)/{problem} (File responses)/solution - {name}{.}", ""},
		{"GitHub Classroom", "week-1-submissions/week-1-{login}/src/{problem}{.}", ""},
		{"GitHub Classroom", "{problem}-submissions/{problem}-{login}/main{.}", ""},
		{"PROBLEM/NAME.EXT", "{problem}/{name}{.}", ""},
		{"a zip for each student", "{id}.zip/{name}/{problem} (1){.}", ""},
		{"*/{problem}/by {name}", "room 1/{problem}/by {login}{.}", "--layout=*/{problem}/by {name}"},
	} {
		files := map[string]string{}
		for serial, f := range class {
			given, family, _ := strings.Cut(strings.ToLower(f.name), " ")
			files[strings.NewReplacer(
				"{name}", f.name, "{login}", f.login, "{sortable}", family+given, "{id}", fmt.Sprint(f.id),
				"{serial}", fmt.Sprint(500+serial), "{problem}", f.problem, "{.}", f.extension,
			).Replace(layout.path)] = f.text
		}
		files, folder := packed(t, files), fmt.Sprint("class", i)
		writeFiles(t, filepath.Join(dir, folder), files)
		writeFiles(t, dir, map[string]string{folder + ".zip": zipOf(t, files)})
		for _, download := range []string{folder, folder + ".zip"} {
			out, err := judgeIn(dir, strings.Split(strings.TrimSuffix("grade|"+download+"|--roster=roster.csv|--csv=marks.csv|"+layout.flag, "|"), "|")...).Output()
			heading, _, _ := strings.Cut(string(out), " · sandbox")
			if _, said, _ := strings.Cut(heading, "layout: "); err != nil || said != layout.said {
				t.Fatalf("%s in %s: %v\n%s", layout.path, download, err, out)
			}
			if got := marksIn(t, filepath.Join(dir, "marks.csv")); got != want {
				t.Errorf("%s in %s:\n got %s\nwant %s", layout.path, download, got, want)
			}
		}
	}
}

// marksIn returns the rows of a CSV file, up to the total.
func marksIn(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var marks []string
	for _, row := range rows[1:] {
		marks = append(marks, strings.Join(row[:slices.Index(rows[0], "total")+1], ","))
	}
	return strings.Join(marks, "|")
}

func TestGradeZipsThatAreOdd(t *testing.T) {
	need(t, "python3")
	t.Parallel()
	dir := t.TempDir()
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for name, text := range map[string]string{
		"\xd5\xc5\xc8\xfd/echo.py":                "print('\xca\xc7')", // in GBK
		"deep/echo.py":                            "print('是')",
		"deep/" + strings.Repeat("d/", 100) + "x": "",
		"broken.zip":                              "PK",
		"odd/echo.zig":                            "",
	} {
		entry, err := w.Create(name)
		if err == nil {
			_, err = entry.Write([]byte(text))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	writeFiles(t, dir, map[string]string{
		"class.zip": b.String(), "problems.toml": "[problem.echo]", "problems/echo/cases.toml": `case.a = { input = 1, answer = "是" }`,
	})
	for encoding, wants := range map[string][]string{
		"":    {"such as ╒┼╚²/echo.py; if that looks wrong, name their encoding, as in --encoding", "╒┼╚²/echo.py: the source is not UTF-8"},
		"gbk": {"张三        AC "},
	} {
		out, err := judgeIn(dir, "grade", "class.zip", "--encoding", encoding).CombinedOutput()
		wants = append(wants, "deep        AC ", "deeper than the limit of 32", "broken.zip could not be judged: neither a folder nor a whole zip", "odd/echo.zig could not be judged: it is in no known language")
		for _, want := range wants {
			if err != nil || !strings.Contains(string(out), want) || strings.Contains(string(out), "UTF-8") != (encoding == "") {
				t.Fatalf("with the encoding %q: %v; want %q in\n%s", encoding, err, want, out)
			}
		}
	}
}
