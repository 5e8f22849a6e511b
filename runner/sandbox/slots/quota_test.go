package slots

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

const (
	mountV2 = "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 22 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
	mountV1 = "31 22 0:27 / /v1/cpuset rw - cgroup cgroup rw,cpuset\n32 22 0:28 / /v1/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
)

// machine makes the files of a process with these cgroups and mounts. Each setting is a path and then its line.
func machine(t *testing.T, cgroups, mounts string, settings ...string) fs.FS {
	root := t.TempDir()
	settings = append(settings, "proc/self/cgroup", cgroups, "proc/self/mountinfo", mounts)
	for i := 0; i < len(settings); i += 2 {
		name := filepath.Join(root, settings[i])
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(settings[i+1]+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return os.DirFS(root)
}

func TestQuotaCores(t *testing.T) {
	v2 := func(settings ...string) fs.FS { return machine(t, "0::/a/b", mountV2, settings...) }
	v1 := func(quota, above string) fs.FS {
		return machine(t, "3:cpuset:/other\n2:cpu,cpuacct:/a/b\n0::/", mountV2+mountV1,
			"v1/cpu,cpuacct/a/b/cpu.cfs_quota_us", quota, "v1/cpu,cpuacct/a/b/cpu.cfs_period_us", "50000",
			"v1/cpu,cpuacct/a/cpu.cfs_quota_us", above, "v1/cpu,cpuacct/a/cpu.cfs_period_us", "100000")
	}
	const partMounted = `30 22 0:26 /docker/x /my\040cg ro - cgroup2 cgroup2 rw`
	for _, test := range []struct {
		name string
		root fs.FS
		want int
	}{
		{"no /proc", os.DirFS(t.TempDir()), noQuota},
		{"no controller", v2(), noQuota},
		{"max", v2("cg/a/b/cpu.max", "max 100000"), noQuota},
		{"one", v2("cg/a/b/cpu.max", "100000 100000"), 1},
		{"rounded down", v2("cg/a/b/cpu.max", "290000 100000"), 2},
		{"less than one", v2("cg/a/b/cpu.max", "10000 100000"), 1},
		{"tighter above", v2("cg/a/b/cpu.max", "800000 100000", "cg/a/cpu.max", "30000 10000", "cg/cpu.max", "500000 100000"), 3},
		{"tighter below", v2("cg/a/b/cpu.max", "200000 100000", "cg/a/cpu.max", "400000 100000"), 2},
		{"a sibling's and a child's", v2("cg/a/c/cpu.max", "100000 100000", "cg/a/b/c/cpu.max", "100000 100000"), noQuota},
		{"nonsense", v2("cg/a/b/cpu.max", "100000 0", "cg/a/cpu.max", "100000", "cg/cpu.max", "x y"), noQuota},
		{"a namespace", machine(t, "0::/", mountV2, "cg/cpu.max", "400000 100000"), 4},
		{"outside the namespace", machine(t, "0::/../a", mountV2, "cg/cpu.max", "400000 100000"), noQuota},
		{"a colon in the path", machine(t, "0::/a:b", mountV2, "cg/a:b/cpu.max", "400000 100000"), 4},
		{"a part mounted", machine(t, "0::/docker/x/job", partMounted, "my cg/job/cpu.max", "300000 100000"), 3},
		{"another part mounted", machine(t, "0::/docker/xy", partMounted, "my cg/cpu.max", "300000 100000"), noQuota},
		{"version 1", v1("175000", "-1"), 3},
		{"version 1, above", v1("-1", "200000"), 2},
		{"version 1, none", v1("-1", "-1"), noQuota},
	} {
		if got := quotaCores(test.root); got != test.want {
			t.Errorf("%s: got %d cores, want %d", test.name, got, test.want)
		}
	}
}

func TestAQuotaOfOneCPUGivesOneCore(t *testing.T) {
	if got := countCores(machine(t, "0::/", mountV2, "cg/cpu.max", "100000 100000")); got != 1 {
		t.Errorf("got %d cores", got)
	}
}
