package slots

import (
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
)

const noQuota = math.MaxInt

// quotaCores returns how many whole cores this process's cgroups let it keep busy, and at least 1.
// root is the file system's. What cannot be read sets no quota.
func quotaCores(root fs.FS) int {
	text := func(name string) string {
		content, _ := fs.ReadFile(root, strings.TrimPrefix(name, "/"))
		return string(content)
	}
	cores := noQuota
	for _, dir := range cpuCgroups(text("/proc/self/cgroup"), text("/proc/self/mountinfo")) {
		// Version 2 has both numbers in one file, with "max" for no quota. Version 1 has two files, and -1.
		setting := text(path.Join(dir, "cpu.max"))
		if setting == "" {
			setting = text(path.Join(dir, "cpu.cfs_quota_us")) + text(path.Join(dir, "cpu.cfs_period_us"))
		}
		var quota, period int
		if _, err := fmt.Sscan(setting, &quota, &period); err == nil && quota > 0 && period > 0 {
			cores = min(cores, max(1, quota/period))
		}
	}
	return cores
}

// cpuCgroups returns the folders of the process's cgroup and of those above it, as a quota on any of them binds it.
// Its arguments are the text of /proc/self/cgroup and /proc/self/mountinfo.
func cpuCgroups(memberships, mounts string) (dirs []string) {
	own, version1 := cpuCgroup(memberships)
	if own == "" || slices.Contains(strings.Split(own, "/"), "..") { // it is outside the cgroup namespace
		return nil
	}
	unescape := strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`).Replace
	for line := range strings.Lines(mounts) {
		// ID PARENT DEVICE ROOT MOUNTPOINT OPTIONS... - TYPE SOURCE OPTIONS
		before, after, _ := strings.Cut(line, " - ")
		mount, system := strings.Fields(before), strings.Fields(after)
		if len(mount) < 5 || len(system) < 2 {
			continue
		}
		hasCPU := system[0] == "cgroup2"
		if version1 {
			hasCPU = system[0] == "cgroup" && listsCPU(system[len(system)-1])
		}
		// A container may have only its own part of the hierarchy mounted.
		below, inside := strings.CutPrefix(own+"/", strings.TrimSuffix(unescape(mount[3]), "/")+"/")
		if !hasCPU || !inside {
			continue
		}
		dir := unescape(mount[4])
		dirs = append(dirs, dir)
		for name := range strings.FieldsFuncSeq(below, func(r rune) bool { return r == '/' }) {
			dir = path.Join(dir, name)
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// cpuCgroup returns the process's path in the hierarchy that has the cpu controller. That is version 2's, unless one of version 1 took it.
func cpuCgroup(memberships string) (own string, version1 bool) {
	for line := range strings.SplitSeq(memberships, "\n") {
		id, rest, _ := strings.Cut(line, ":")
		controllers, cgroup, _ := strings.Cut(rest, ":")
		if listsCPU(controllers) {
			return cgroup, true
		} else if id == "0" {
			own = cgroup
		}
	}
	return own, false
}

func listsCPU(list string) bool { return slices.Contains(strings.Split(list, ","), "cpu") }
