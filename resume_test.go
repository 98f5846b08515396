//go:build unix

package rewire

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// sweep returns the arguments of a sweep of many short runs.
func sweep(dir string) []string {
	return []string{"run", "gossip", "--quiet", "--out", dir, "--set", "trials=600", "--set", "sweep.n=[50, 100, 200]"}
}

func journalSize(dir string) int64 {
	if info, err := os.Stat(filepath.Join(dir, "journal.log")); err == nil {
		return info.Size()
	}
	return 0
}

// startUntil starts the sweep, and returns once its journal has reached a size.
func startUntil(t *testing.T, dir string, size int64) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "rewire", sweep(dir)...)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	for journalSize(dir) < size {
		time.Sleep(50 * time.Microsecond)
	}
	return command
}

func TestABrokenSweepEndsLikeAnUnbrokenOne(t *testing.T) {
	whole := t.TempDir()
	finish(t, sweep(whole))
	size := journalSize(whole)

	for name, interrupt := range map[string]func(t *testing.T, dir string){
		"fifty kills": func(t *testing.T, dir string) {
			random := rand.New(rand.NewPCG(1, 2))
			for kill := range int64(50) {
				// The first kills come while the folder is set up, and the last while its tables are written.
				command := startUntil(t, dir, min(size, (kill-5)*size/40))
				time.Sleep(time.Duration(random.IntN(1000)) * time.Microsecond * time.Duration(1+max(0, 5-kill, kill-45)*10))
				_ = command.Process.Kill() // it may have finished
				_ = command.Wait()
			}
		},
		"an interrupt, and a second writer": func(t *testing.T, dir string) {
			first := startUntil(t, dir, 1)
			_ = first.Process.Signal(syscall.SIGSTOP)
			if output, _ := exec.CommandContext(t.Context(), "rewire", sweep(dir)...).CombinedOutput(); !strings.Contains(string(output), "another rewire is writing") {
				t.Errorf("a second writer said %q", output)
			}
			_ = first.Process.Signal(syscall.SIGINT)
			_ = first.Process.Signal(syscall.SIGCONT)
			if _ = first.Wait(); first.ProcessState.ExitCode() != 130 {
				t.Errorf("an interrupt ended in %v", first.ProcessState)
			}
		},
		"no room": func(t *testing.T, dir string) {
			command := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -f 200; exec rewire "$@"`, "sh"}, sweep(dir)...)...)
			if output, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), "finished runs are kept") {
				t.Errorf("%v: %s", command.ProcessState, output)
			}
		},
		"a damaged record": func(t *testing.T, dir string) {
			finish(t, sweep(dir))
			path := filepath.Join(dir, "journal.log")
			journal, _ := os.ReadFile(path)
			if err := os.WriteFile(path, bytes.Replace(journal[:size-9], []byte(`"rounds":`), []byte(`"rounds":9`), 3), 0o666); err != nil {
				t.Fatal(err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			interrupt(t, dir)
			finish(t, sweep(dir))
			sameFiles(t, dir, whole, tables)
		})
	}
}
