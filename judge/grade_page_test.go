package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// pageProbe loads both pages in frames, one in each colour scheme.
const pageProbe = `<!DOCTYPE html><meta charset="utf-8">
<iframe src="public.html" style="color-scheme: light"></iframe><iframe src="secret.html" style="color-scheme: dark"></iframe>` + probeScript

// probeScript writes what the DOMs of two frames hold.
const probeScript = `<script>
const luminance = colour => colour.match(/[\d.]+/g).slice(0, 3).map(v => v / 255)
  .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4).reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0);
onload = () => document.body.textContent = "found:" + encodeURIComponent(JSON.stringify([frames[0], frames[1]].map(frame => {
  const all = selector => [...frame.document.querySelectorAll(selector)], style = e => frame.getComputedStyle(e);
  const page = luminance(style(frame.document.body).backgroundColor);
  return {
    Names: all("[aria-labelledby=scoreboard] tbody th, .cases tbody th").map(e => e.textContent),
    Text: frame.document.body.textContent,
    Foreign: all("script, img, iframe, link, object, [src], [onerror]").length,
    DeadLinks: all("a").filter(a => !frame.document.getElementById(a.getAttribute("href").slice(1))).length,
    Meters: all("meter[aria-label][max='1000']").length,
    Overflows: frame.document.documentElement.scrollWidth > frame.innerWidth,
    Totals: all(".total").map(e => e.getBoundingClientRect()).filter(box => box.left >= 0 && box.right <= frame.innerWidth).length,
    Scrolls: all(".board").some(e => e.offsetWidth > frame.innerWidth),
    Sides: all(".pair").flatMap(pair => (pair.open = true, [...pair.querySelectorAll(".sides > div")])).map(e => e.getBoundingClientRect().top),
    Marked: all(".like").map(e => e.textContent).join(""),
    Background: page,
    Contrast: Math.min(...all("body *").map(e => luminance(style(e).color)).map(l => (Math.max(l, page) + 0.05) / (Math.min(l, page) + 0.05))),
  };
})));
</script>`

type pageDOM struct {
	Names                      []string
	Text                       string
	Foreign, DeadLinks, Meters int
	Background, Contrast       float64
	Overflows                  bool      // the page as a whole scrolls sideways
	Scrolls                    bool      // the scoreboard is wider than the frame
	Totals                     int       // the cells of that column that are in view
	Sides                      []float64 // the top of each source of a pair
	Marked                     string
}

func TestGradePageInBrowser(t *testing.T) {
	need(t, "gcc", "chromium")
	t.Parallel()
	const name, markup = `<img src=x onerror="document.body.remove()">`, `</pre><script>document.body.remove()</script>`
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"probe.html":    pageProbe,
		"problems.toml": "[problem.echo]",
		"problems/echo/cases.toml": `case.open = { input = "open-input", answer = "open-answer", sample = true }
case.closed = { input = "secret-input", answer = "secret-answer" }`,
		"class/" + name + "/echo.c": `int main(void) { __builtin_puts("` + markup + `\033[2J"); }`,
		"class/b\u202e&amp;/echo.c": "#error " + markup,
		"class/李小龙/" + name:         "",
		"class/李小龙/echo.c": `#include <stdio.h>
int main(void) { int open = getchar() == 'o'; puts(open ? "open-answer" : "secret-output"); fputs("secret-stderr", stderr); }`,
	})
	for _, args := range [][]string{{"grade", "class", "--html", "public.html"}, {"grade", "class", "--html", "secret.html", "--secrets"}} {
		if out, err := judgeIn(dir, args...).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	pages := loadInBrowser(t, dir)
	for i, page := range pages {
		if want := []string{name, `b\u202e&amp;`, "李小龙"}; !slices.Equal(page.Names, want) {
			t.Errorf("page %d has the names %q, want %q", i, page.Names, want)
		}
		for _, text := range []string{markup + `\x1b[2J`, "#error " + markup, "李小龙/" + name, "open-input", "expected open-answer", "WA on closed"} {
			if !strings.Contains(page.Text, text) {
				t.Errorf("page %d lacks the text %q", i, text)
			}
		}
		if page.Foreign > 0 || page.DeadLinks > 0 || page.Meters < 5 || page.Contrast < 4.5 || (page.Background < 0.5) != (i == 1) {
			page.Text = ""
			t.Errorf("page %d: %+v", i, page)
		}
	}
	public, err := os.ReadFile(filepath.Join(dir, "public.html"))
	if err != nil {
		t.Fatal(err)
	}
	for _, secret := range []string{"secret-input", "secret-answer", "secret-output", "secret-stderr"} {
		if strings.Contains(string(public), secret) || !strings.Contains(pages[1].Text, secret) {
			t.Errorf("%s must be on the page with --secrets, and only there", secret)
		}
	}
}

func TestClassAndFeedbackPagesOnAPhone(t *testing.T) {
	need(t, "python3", "chromium")
	t.Parallel()
	const name, markup = `<img src=x onerror=alert(1)>`, `</pre><script>document.body.remove()</script>`
	const copied = "n = int(input())\nprint(sum(1 for i in range(n) if i % 2 == 0 or i % 2 == 1) + len('" + markup + "') * 0)\n"
	files := map[string]string{
		"probe.html": `<!DOCTYPE html><meta charset="utf-8"><iframe src="class.html" width="390"></iframe>` +
			`<iframe src="pages/ann.html" width="390" style="color-scheme: dark"></iframe>` + probeScript,
		"class/ann/problem-1.py":          copied,
		"class/ann/" + name + ".txt":      "",
		"class/" + name + "/problem-1.py": "# my own\n" + copied,
		"class/cy/problem-1.py":           "print(1)",
	}
	for i := 1; i <= 8; i++ {
		files["problems.toml"] += fmt.Sprintf("[problem.problem-%d]\n", i)
		files[fmt.Sprintf("problems/problem-%d/cases.toml", i)] = "case.one = { input = 1, answer = 1 }\ncase.two = { input = 2, answer = 2 }"
	}
	dir := t.TempDir()
	writeFiles(t, dir, files)
	if out, err := judgeIn(dir, "grade", "class", "--html", "class.html", "--feedback", "pages", "--similar").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	pages := loadInBrowser(t, dir)
	for i, patterns := range [][]string{
		{`judged on 2\d{3}-\d\d-\d\d`, `66% \(2 of 3\)\s*3two \(1\)`, `worth a look`},
		{regexp.QuoteMeta(copied), regexp.QuoteMeta(name + ".txt"), `total 100`},
	} {
		page := pages[i]
		for _, pattern := range patterns {
			if !regexp.MustCompile(pattern).MatchString(page.Text) {
				t.Errorf("page %d lacks the text %s", i, pattern)
			}
		}
		if page.Foreign > 0 || page.DeadLinks > 0 || page.Overflows || page.Contrast < 4.5 || (page.Background < 0.5) != (i == 1) {
			t.Errorf("page %d: %+v", i, page)
		}
	}
	if class := pages[0]; !class.Scrolls || class.Totals != 4 || len(class.Sides) != 2 || class.Sides[0] != class.Sides[1] || class.Marked != copied+copied {
		t.Errorf("%+v", class)
	}
}

// browse opens a file in Chromium, and returns what that prints.
func browse(t *testing.T, path string, flags ...string) []byte {
	t.Helper()
	flags = append(flags,
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--allow-file-access-from-files", "--user-data-dir="+filepath.Join(filepath.Dir(path), "profile"),
	)
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium will not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	printed, err := exec.CommandContext(ctx, "chromium", append(flags, "file://"+path)...).Output()
	if err != nil {
		t.Fatalf("chromium: %v\n%s", err, printed)
	}
	return printed
}

func loadInBrowser(t *testing.T, dir string) (pages [2]pageDOM) {
	t.Helper()
	dom := browse(t, filepath.Join(dir, "probe.html"), "--dump-dom")
	found := regexp.MustCompile(`found:(%5B[^<]*)`).FindSubmatch(dom)
	if found == nil {
		t.Fatalf("the probe found nothing:\n%s", dom)
	}
	text, err := url.PathUnescape(string(found[1]))
	if err == nil {
		err = json.Unmarshal([]byte(text), &pages)
	}
	if err != nil {
		t.Fatal(err)
	}
	return pages
}
