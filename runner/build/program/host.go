package program

import (
	"sync"
	"syscall"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/config"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/slots"
)

// Host builds and runs programs on one machine's slots. It is safe for concurrent use.
type Host struct {
	Cache   *cache.Cache
	Pool    *slots.Pool
	Builder *toolchain.Builder
	// Python, if set, is the language of every submission in Python.
	Python string

	config   cache.Memo[struct{}, userConfig]
	tables   cache.Memo[string, toolchain.Table]
	runtimes cache.Memo[*toolchain.Language, struct{}]

	mu   sync.Mutex
	held []*cache.Entry
}

// Hold keeps an entry from being trimmed until Release. Each costs a descriptor,
// so past a point being recently used has to do.
func (h *Host) Hold(entry *cache.Entry) {
	var files syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) // it cannot fail
	h.mu.Lock()
	defer h.mu.Unlock()
	h.held = append(h.held, entry)
	if uint64(len(h.held)) > min(2000, files.Cur/4) {
		h.held[0].Release()
		h.held = h.held[1:]
	}
}

// Release lets go of the cache's entries. The programs cannot be used afterwards.
func (h *Host) Release() {
	for _, entry := range h.held {
		entry.Release()
	}
	h.held = nil
}

// Languages returns the built-in table under the user's overrides and then the problem set's.
func (h *Host) Languages(p *problem.Problem) (toolchain.Table, error) {
	var data []byte
	if p.Languages != nil {
		var err error
		if data, err = p.Languages.Head(1 << 30); err != nil {
			return nil, err
		}
	}
	return h.tables.Get(string(data), func() (toolchain.Table, error) {
		user, err := h.userConfig()
		if err != nil {
			return nil, err
		}
		return user.languages.Override("problems.toml", data, toolchain.Set)
	})
}

// userConfig is what the user's config.toml makes of the defaults.
type userConfig struct {
	languages   toolchain.Table
	includeDirs []string
}

func (h *Host) userConfig() (userConfig, error) {
	return h.config.Get(struct{}{}, func() (userConfig, error) {
		c, err := config.Read()
		if err != nil {
			return userConfig{}, err
		}
		languages, err := toolchain.BuiltIn().Configure(config.Path(), c.Language)
		return userConfig{languages, c.IncludeDirs}, err
	})
}
