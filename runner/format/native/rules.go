package native

import (
	"cmp"
	"errors"
	"strconv"
	"time"

	"example.com/cpjudge/runner/problem"
)

// systemRules are the keys by which a problem keeps the rules of the system that it came from.
type systemRules struct {
	AcceptPartial     bool               `toml:"accept_partial"`
	ScorePrecision    *int               `toml:"score_precision"`
	CodeLimit         sizeLimit          `toml:"code_limit"`
	StderrIsOutput    bool               `toml:"stderr_is_output"`
	TimeFactors       map[string]float64 `toml:"time_factors"`
	MemoryFactors     map[string]float64 `toml:"memory_factors"`
	Standards         map[string]literal `toml:"standards"`
	OnlyDefines       bool               `toml:"only_defines"`
	NumberLoneProcess bool               `toml:"number_lone_process"`
	JuryTimeLimit     timeLimit          `toml:"jury_time_limit"`
	JuryMemoryLimit   sizeLimit          `toml:"jury_memory_limit"`
}

const maxPrecision, maxFactor = 15, 100

func (l *loader) readSystemRules() error {
	p, s := l.p, l.spec.systemRules
	if places := s.ScorePrecision; places != nil && (*places < 0 || *places > maxPrecision) {
		return l.key("score_precision").Errorf("%d is out of range; give a number from 0 to %d", *places, maxPrecision)
	}
	p.ScorePrecision, p.CodeLimit, p.StderrIsOutput = s.ScorePrecision, int64(s.CodeLimit), s.StderrIsOutput
	p.OnlyDefines = s.OnlyDefines
	p.JuryLimits = problem.Limits{Time: time.Duration(s.JuryTimeLimit), Memory: int64(s.JuryMemoryLimit)}
	if len(s.Standards) > 0 {
		p.Standards = map[string]string{}
	}
	for language, version := range s.Standards {
		p.Standards[fold(language)] = string(version)
	}
	return cmp.Or(
		l.readFactors("time_factors", s.TimeFactors, func(rate *problem.Rate, by float64) { rate.Time = by }),
		l.readFactors("memory_factors", s.MemoryFactors, func(rate *problem.Rate, by float64) { rate.Memory = by }),
	)
}

func (l *loader) readFactors(key string, factors map[string]float64, set func(*problem.Rate, float64)) error {
	for language, factor := range factors {
		if !(factor > 0 && factor <= maxFactor) {
			at := l.key(key).Get(language)
			return at.Errorf("%v is out of range; give a number above 0, up to %d", factor, maxFactor)
		}
		if l.p.Rates == nil {
			l.p.Rates = map[string]problem.Rate{}
		}
		rate := l.p.Rates[fold(language)]
		set(&rate, factor)
		l.p.Rates[fold(language)] = rate
	}
	return nil
}

func setAcceptPartial(p *problem.Problem, value string) error {
	if accepts, err := strconv.ParseBool(value); !accepts {
		return err
	}
	if p.Scoring != problem.Points {
		return errors.New(`needs scoring = "points"; set that, or remove this key`)
	}
	p.ScoreTree = p.LenientTree()
	return nil
}
