package grade

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/judge/internal/lists"
)

// pupil is somebody of a made-up class, with the solution that they mean to hand in for each problem.
type pupil struct {
	name, login string
	id          int
	solutions   map[string]solution // by problem
	meant       map[string]string   // where each lies in the download; "" if it cannot be read
	uploads     []upload
	isOpen      bool // the download does not tell what they have earned
}

// upload is a file under the name that its author gave it. Those of one pupil are in the order of their upload.
type upload struct {
	problem, path, text string
	isMeant             bool
}

// draw returns a right solution twice as often as any other.
func draw(random *rand.Rand, id string) solution {
	return solutions[id][max(0, random.IntN(2*len(solutions[id]))-len(solutions[id]))]
}

// newClass draws people who have done most of the problems.
func newClass(random *rand.Rand, size int) (class []*pupil) {
	given := strings.Fields("Ann Bob Cyrus Dee Eva Farid Gus Hana Ida Jon Kai Lena Max Nora Oli Pia Quinn Rae Sam Zoë")
	family := strings.Fields("Lee Roy Hall Fox Park Novak Silva Okafor Tanaka Weiß")
	for i, n := range random.Perm(len(given) * len(family))[:size] {
		p := &pupil{name: given[n%len(given)] + " " + family[n/len(given)], id: 1001 + i, solutions: map[string]solution{}}
		p.login, p.meant = fmt.Sprintf("%c%s%d", p.name[0]+'a'-'A', strings.ToLower(family[n/len(given)][:3]), i), map[string]string{}
		for _, id := range problemIDs {
			if random.IntN(10) > 0 || len(p.solutions) == 0 && id == problemIDs[2] {
				p.solutions[id] = draw(random, id)
			}
		}
		class = append(class, p)
	}
	return class
}

// openness says when a way to hand in a solution may leave its mark in doubt.
type openness int

const (
	never openness = iota
	unlessRight
	always
)

// messes are the ways to hand in a solution, and make half of a class untidy. In a path, {id} is the problem's, and {other} is another's.
// The file without "=" is meant, and the others hold an earlier try, a copy with a comment, a helper, or junk.
var messes = []struct {
	files  string
	weight int
	open   openness
}{
	{"{id}.py", 160, never},
	{"{LETTER}.py", 3, never},
	{"Problem {LETTER}.py", 3, never},
	{"{Name}_{id}.py", 3, never},
	{"{ID} final.PY", 2, never},
	{"{id}.py.txt", 2, never},
	{"{id}/main.py", 3, never},
	{"{id}/main.py|{id}/gen.py=junk|{id}/notes.md=junk", 2, never},
	{"src/{id}.py|src/test_{id}.py=junk|src/.DS_Store=junk", 2, never},
	{"{id}.zip/solution.py", 2, unlessRight},
	{"{other}.zip/{id}.py", 2, unlessRight},
	{"{other}/{id}.py", 1, unlessRight},
	{"q{n}.py", 3, unlessRight},
	{"part{n}/main.py", 1, unlessRight},
	{"{id}.py=earlier|{id} (1).py", 2, never},
	{"{id}.py=earlier|{id}-1.py=earlier|{id}-2.py", 1, never},
	{"{id}_v9.py=earlier|{id}_v10.py", 2, never},
	{"2026-09-30/{id}.py=earlier|2026-10-01/{id}.py", 2, never},
	{"{id}/attempt1/main.py=earlier|{id}/attempt2/main.py", 1, never},
	{"{id}.py=copy|{id} mine.py", 2, unlessRight},
	{"old/{id}.py=earlier|{id}.py", 1, unlessRight},
	{"{id}.py=earlier|{id}_final.py", 1, unlessRight},
	{"{id}_fast.py=earlier|{id}_short.py", 1, always},
	{"{id}.rar", 1, always},
}

// mess hands in a pupil's solutions, each in a way that is drawn. Where flat is set, a folder can only be a zip.
func (p *pupil) mess(random *rand.Rand, isFlat bool, drawn map[string]int) {
	var weighted []int
	for i, m := range messes {
		weighted = append(weighted, slices.Repeat([]int{i}, m.weight)...)
	}
	for n, id := range problemIDs {
		meant, has := p.solutions[id]
		if !has {
			continue
		}
		m := messes[weighted[random.IntN(len(weighted))]]
		drawn[m.files]++
		p.isOpen = p.isOpen || m.open == always || m.open == unlessRight && meant.mark < 100
		names := strings.NewReplacer("{id}", id, "{ID}", strings.ToUpper(id), "{LETTER}", string(rune('A'+n)), "{n}", fmt.Sprint(n+1),
			"{other}", problemIDs[(n+1)%len(problemIDs)], "{Name}", strings.ReplaceAll(p.name, " ", ""))
		for file := range strings.SplitSeq(names.Replace(m.files), "|") {
			name, role, _ := strings.Cut(file, "=")
			if isFlat && strings.Contains(name, "/") && !strings.Contains(name, ".zip/") {
				name = fmt.Sprintf("work%d.zip/%s", n+1, name)
			}
			text := map[string]string{"": meant.text, "earlier": draw(random, id).text, "copy": meant.text + "\n# mine", "junk": "print()"}
			p.uploads = append(p.uploads, upload{id, name, text[role], role == ""})
		}
	}
}

// layoutsOfClasses give each file's path in the download. {top} is the first name of the pupil's own path, {stem} and
// {.} are its parts, and {rest} is what follows. {serial} rises with each upload, and {number} differs for each problem.
var layoutsOfClasses = []struct {
	path   string
	isFlat bool
	flag   string
}{
	{"{name}/{top}{rest}", false, ""},
	{"class/{name}.zip/{top}{rest}", false, ""},
	{"{id}.zip/{name}/{top}{rest}", false, ""},
	{"{section}{name}/{top}{rest}", false, ""},
	{"{problem}/{login}/{top}{rest}", false, ""},
	{"{sortable}_{id}_{serial}_{top}{rest}", true, ""},
	{"submissions{copy}.zip/{sortable}_{late}{id}_{serial}_{top}{rest}", true, ""},
	{"{name}_7{id}_assignsubmission_file/{top}{rest}", false, ""},
	{"{name}_7{id}_assignsubmission_file_{top}{rest}", true, ""},
	{"CS1-{problem}-5.zip/{name}_{number}_assignsubmission_file/{top}{rest}", false, ""},
	{"Code (File responses)/{stem} - {name}{.}{rest}", true, ""},
	{"week-1-submissions/week-1-{login}/{top}{rest}", false, ""},
	{"Week 1_{login}_attempt_2026-10-02-09-00-00_{top}{rest}", true, ""},
	{"{login}@school.example_1_{top}{rest}", true, ""},
	{"room 1/by {login}/{top}{rest}", false, "*/by {name}"},
	{"{name}_{top}{rest}", true, ""},
	{"{problem}/{name}{own}", true, ""},
}

// download lays a class out, and notes where each solution has gone. owners are by path.
func download(t *testing.T, class []*pupil, layout string) (folder fstest.MapFS, owners map[string]*pupil) {
	files, owners, serial := map[string]string{}, map[string]*pupil{}, 5000
	times := map[string]time.Time{}
	for i, p := range class {
		tops := map[string]int{}
		given, family, _ := strings.Cut(strings.ToLower(p.name), " ")
		for _, u := range p.uploads {
			top, _, _ := strings.Cut(u.path, "/")
			if tops[top] == 0 {
				serial++
				tops[top] = serial
			}
			n, own := slices.Index(problemIDs, u.problem), ".zip/"+u.path
			if u.path == u.problem+".py" && len(lists.Filter(p.uploads, func(v upload) bool { return v.problem == u.problem })) == 1 {
				own = ".py"
			}
			name := strings.NewReplacer(
				"{name}", p.name, "{login}", p.login, "{sortable}", family+given, "{id}", fmt.Sprint(p.id), "{problem}", u.problem,
				"{top}", top, "{rest}", u.path[len(top):], "{stem}", strings.TrimSuffix(top, path.Ext(top)), "{.}", path.Ext(top),
				"{own}", own, "{serial}", fmt.Sprint(tops[top]), "{number}", fmt.Sprint(100*n+i+1),
				"{section}", []string{"", "late/", "Section 2/", "Section 2/", "tuesday.zip/"}[i%5],
				"{copy}", []string{"", "", " (1)"}[i%3], "{late}", []string{"", "", "LATE_"}[i%3],
			).Replace(layout)
			files[name], owners[name] = u.text, p
			times[strings.TrimSuffix(name, u.path[len(top):])] = time.Unix(int64(tops[top])*3600, 0)
			if u.isMeant && !strings.HasSuffix(name, ".rar") {
				p.meant[u.problem] = name
			}
		}
	}
	folder = packed(t, files)
	for name, file := range folder {
		file.ModTime = times[name]
	}
	return folder, owners
}

// packed turns the files under a path such as "ann.zip/" into that zip.
func packed(t *testing.T, files map[string]string) fstest.MapFS {
	folder, zips := fstest.MapFS{}, map[string]map[string]string{}
	for name, text := range files {
		archive, inner, isPacked := strings.Cut(name, ".zip/")
		if !isPacked {
			folder[name] = &fstest.MapFile{Data: []byte(text)}
			continue
		} else if zips[archive] == nil {
			zips[archive] = map[string]string{}
		}
		zips[archive][inner] = text
	}
	for archive, inner := range zips {
		var b bytes.Buffer
		w := zip.NewWriter(&b)
		if err := errors.Join(w.AddFS(packed(t, inner)), w.Close()); err != nil {
			t.Fatal(err)
		}
		folder[archive+".zip"] = &fstest.MapFile{Data: b.Bytes()}
	}
	return folder
}
