package convert

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/problem"
)

// metadata is problem.yaml, with the keys of both versions.
type metadata struct {
	Version     string `yaml:"problem_format_version,omitempty"`
	Name        string
	UUID        string
	Type        any    `yaml:",omitempty"` // a word, as DOMjudge needs, unless 2025-09 needs a list
	Validation  string `yaml:",omitempty"`
	Flags       string `yaml:"validator_flags,omitempty"`
	FileWriting bool   `yaml:"allow_file_writing,omitempty"`
	Limits      struct {
		Time           float64 `yaml:"time_limit,omitempty"`
		Resolution     float64 `yaml:"time_resolution,omitempty"`
		Memory, Output int64
		Code           int64 `yaml:",omitempty"`
		JuryTime       int64 `yaml:"validation_time,omitempty"`
		JuryMemory     int64 `yaml:"validation_memory,omitempty"`
	}
}

func (e *exporter) writeConfig() {
	// The UUID comes from the problem, so that exporting again gives the same package.
	id := sha256.Sum256([]byte(e.p.ID + "\n" + e.p.Title))
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80 // version 8 of RFC 9562
	c := metadata{Name: e.title, UUID: fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])}
	p := e.p
	c.Limits.Memory, c.Limits.Output = roundUp(p.Limits.Memory, mebibyte), roundUp(p.Limits.Output, mebibyte)
	c.Limits.Code = roundUp(p.CodeLimit, kibibyte)
	c.Limits.JuryTime = roundUp(p.JuryLimits.Time, time.Second)
	c.Limits.JuryMemory = roundUp(p.JuryLimits.Memory, mebibyte)
	if e.Modern {
		e.writeModernConfig(c)
	} else {
		e.writeLegacyConfig(c)
	}
}

func (e *exporter) writeLegacyConfig(c metadata) {
	c.Flags = strings.Join(e.flags, " ")
	if e.p.Scoring == problem.Points {
		c.Type = "scoring"
	}
	if e.p.Talks() {
		c.Validation = "custom interactive"
	} else if e.hasValidator {
		c.Validation = "custom"
	}
	limit := seconds(e.p.Limits.Time) + "\n"
	e.writeYAML("problem.yaml", c)
	e.writeText(".timelimit", limit)
	e.writeText("domjudge-problem.ini", "timelimit = "+limit)
}

func (e *exporter) writeModernConfig(c metadata) {
	c.Version, c.FileWriting = "2025-09", !e.p.NoFileWriting
	switch scores, talks := e.p.Scoring == problem.Points, e.p.Talks(); {
	case scores && talks:
		c.Type = []string{"scoring", "interactive"}
	case scores:
		c.Type = "scoring"
	case talks:
		c.Type = "interactive"
	default:
		c.Type = "pass-fail"
	}
	c.Limits.Time = e.p.Limits.Time.Seconds()
	if e.p.Limits.Time%time.Second != 0 { // the limit must be a multiple of the resolution
		c.Limits.Resolution = c.Limits.Time
	}
	e.writeYAML("problem.yaml", c)
}

const kibibyte, mebibyte = 1 << 10, 1 << 20

// roundUp returns how many units it takes to hold the amount.
func roundUp[T ~int64](amount, unit T) int64 { return int64((amount + unit - 1) / unit) }

func (e *exporter) writeYAML(name string, value any) {
	text, err := yaml.Marshal(value)
	e.check(err)
	e.writeText(name, string(text))
}
