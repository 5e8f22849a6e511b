package tomlfile

import (
	"reflect"
	"strings"
	"testing"
	"unicode"
)

type sample struct {
	Name  string
	Size  int `toml:"max_size"`
	Table map[string]struct {
		Factor *float64
		Words  []string
	}
}

func TestMistakes(t *testing.T) {
	r := strings.Repeat
	for file, want := range map[string]string{
		"\nmaxsize = 1":                    "f:2: maxsize: unknown key; did you mean max_size?",
		"zzz = '''\n\n'''":                 "f:1: zzz: unknown key; use one of name, max_size, table",
		"name = 'a'\nName = 'b'":           `f:1: name: differs from "Name" only by letter case`,
		"[table.a]\n[table.A]":             `f:1: table.a: differs from "A" only by letter case`,
		"max_size = '1'":                   `f:1: max_size: write a whole number without quotes, not the text "1"`,
		"max_size = 1.5":                   "not 1.5",
		"table = 1":                        "f:1: table: write a table",
		"\n[[table]]":                      "f:2: table: a list of tables is not allowed",
		"[table.a]\nfactor = nan":          "f:2: table.a.factor: write a number",
		"[table.a]\n\nwords = ['a', true]": "f:3: table.a.words: write text in quotes, not true",
		"\nname = abc\n":                   `f:2: expected value but found "abc" instead; write key = value`,
		"name = \"a\nx = 1":                "f:1: strings cannot contain newlines; close the quote",
		`name = "C:\data"`:                 "'single quotes'",
		"name = 'a'\nname = 'a'":           "f:2: Key 'name' has already been defined",
		"name = '\xe9'":                    "save the file as UTF-8",
		"a = 1\rb = 2":                     "not CR alone",
		"a =\u00a01":                       "no-break space",
		"```toml":                          "remove the backticks",
		`"\u009b" = 1`:                     `\u009b`,
		"a = " + r("[", 1e6):               "f:1: lists or keys nest more than 16 deep",
		"a = '''x''''\nb = " + r("{", 99):  "f:2: lists or keys nest",
		r("a.", 1e6) + "a = 1":             "nest more than",
		"[" + r("a", 2000) + "]":           "a key is longer",
		r(" ", MaxSize+1):                  "larger than the limit of 32 MiB",
	} {
		if err := Decode("f", []byte(file), new(sample)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", file, err, want)
		}
	}
}

func TestUntidyFileGivesTheSameValues(t *testing.T) {
	noise := strings.Repeat("[{.", 500)
	var got, want sample
	err := Decode("f", []byte("name = \""+noise+"\\n\"\nmax_size = 200000\ntable.a = {factor = 3.0, words = ['"+noise+"']}"), &want)
	if err != nil || want.Size != 200000 {
		t.Fatal(want, err)
	}
	err = Decode("f", []byte("\ufeffNAME = '''\r\n"+noise+"\r\n''' # it's "+noise+"\r\nMax_Size = 2e5\r\n[Table.a]\r\nFactor = 3\r\nwords = [\r\n'"+noise+"']"), &got)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %.40v, %v", got, err)
	}
}

func TestOneTableIsDecodedAlone(t *testing.T) {
	root, err := Parse("f", []byte("x = 1\n[Mine]\nname = 'a'\n[wrong]\nnam = 'a'"))
	if err != nil {
		t.Fatal(err)
	}
	var got sample
	if err := root.Get("mine").Decode(&got); err != nil || got.Name != "a" {
		t.Errorf("got %v, %v", got, err)
	}
	if root.Get("wrong").Decode(&got) == nil {
		t.Error("an unknown key was accepted")
	}
}

func TestLayout(t *testing.T) {
	const text = "\ufeff[a.'b]'] # c\r\nx.y = {k = 1.5, l = [{m = 1}]}\r\nz = '''\n[no]''' # d"
	var got []string
	for _, p := range Layout(text) {
		got = append(got, strings.Join(p.Path, "/")+": "+text[max(p.Start, p.NameStart):p.End])
	}
	want := []string{
		"a/b]: [a.'b]']", "a/b]/x/y: y = {k = 1.5, l = [{m = 1}]}",
		"a/b]/x/y/k: k = 1.5", "a/b]/x/y/l: l = [{m = 1}]", "a/b]/z: z = '''\n[no]'''",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("name = 'a'\n[table.a]\nwords = ['b', {c.d = 1}]")
	f.Add("table = {a = {factor = 1}, b.words = []}")
	f.Fuzz(func(t *testing.T, file string) {
		err := Decode("f", []byte(file), new(sample))
		if err != nil && (!strings.HasPrefix(err.Error(), "f:") || strings.ContainsFunc(err.Error(), unicode.IsControl)) {
			t.Errorf("%q is not one line that names the file", err)
		}
	})
}
