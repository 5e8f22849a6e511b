package runner

import (
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

// mistakes has one on each line, for the input that is the number of that line. Each reads the number 4 too.
const mistakes = `#include <bits/stdc++.h>
using namespace std;
int global[4], n, line; int none(int k) { if (k < 0) return 1; }
int main() { cin >> line >> n; int local[4] = {}; vector<int> v(4); set<int> s{1}; switch (line) {
case 5: global[n] = 1; break;
case 6: cout << local[n]; break;
case 7: cout << (new int[4])[n]; break;
case 8: { int *p = new int; delete p; cout << *p; } break;
case 9: cout << INT_MAX - 3 + n; break;
case 10: cout << 1 / (n - 4); break;
case 11: cout << (1 << 8 * n); break;
case 12: cout << *(n == 4 ? nullptr : &n); break;
case 13: { int *p; { int inner = n; p = &inner; } cout << *p; } break;
case 14: memset(local, 0, 5 * n); break;
case 15: { int grid[4][4] = {}; cout << grid[1][n]; } break;
case 16: cout << __builtin_clz(n - 4); break;
case 17: { int &first = v[0]; v.resize(99); cout << first; } break;
case 18: cout << v[n]; break;
case 19: cout << *s.find(n); break;
case 20: sort(v.begin(), v.end(), less_equal<int>()); break;
case 21: { auto it = s.begin(); s.erase(it); ++it; } break;
case 22: cout << stack<int>().top(); break;
case 23: cout << none(n); break;
} cout << "ok"; }`

func TestADebugBuildFindsTheUsualMistakes(t *testing.T) {
	need(t, "g++")
	t.Parallel()
	const lastWithItsLine = 17 // the library finds the later ones
	r, p := newRunner(t, Options{}), problemOf()
	built, err := r.Build(t.Context(), p, *source("a.cpp", mistakes), BuildOptions{Debug: true})
	if err != nil || built.Failure != "" {
		t.Fatal(err, built)
	}
	for i, line := range strings.Split(mistakes, "\n") {
		label, _, _ := strings.Cut(line, ":")
		number, isMistake := strings.CutPrefix(label, "case ")
		if !isMistake {
			continue
		}
		usage, err := r.Run(t.Context(), built, Command{Stdin: problem.Text(number + " 4")})
		if err != nil || !usage.ShowsBug() || i < lastWithItsLine && !strings.Contains(usage.Stderr, "a.cpp:"+number) {
			t.Errorf("%s: %v\n%s", line, err, usage.Stderr)
		}
	}
}
