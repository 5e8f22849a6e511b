package toolchain

import (
	"bytes"
	_ "embed"
	"maps"
	"slices"
)

var (
	//go:embed supplied/stdc++.h
	everyHeader []byte
	//go:embed supplied/sitecustomize.py
	forkingWorkers []byte
)

// supply adds the files that the judge gives a build, and what makes them count.
func (r *Recipe) supply() {
	r.supplied = map[string][]byte{}
	for name, text := range r.Language.Files {
		r.supplied[name] = []byte(text)
	}
	switch {
	case r.Language.Driver == driverCpp && r.mentions("bits/stdc++.h"):
		r.supplied["supplied/bits/stdc++.h"] = everyHeader
		r.lastFlags = []string{"-idirafter", "supplied"}
	case r.Language.ID == Python2:
		r.markUTF8()
	case r.Language.Driver == driverPython && (r.mentions("multiprocessing") || r.mentions("ProcessPoolExecutor")):
		r.supplied["supplied/sitecustomize.py"] = forkingWorkers
		r.tools = r.tools.with(nil, "PYTHONPATH={dir}/supplied")
	}
}

func (u *Unit) mentions(word string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(u.Files)), func(text []byte) bool { return bytes.Contains(text, []byte(word)) })
}
