package rewire

import (
	"os"
	"path/filepath"
	"testing"
)

// The folders in testdata were written by released versions, and must never be rewritten.
func TestEveryReleasedFormatOpensWhole(t *testing.T) {
	derived := append([]string{"nodes.csv"}, tables...)
	for _, old := range []string{"testdata/format-1"} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(old)); err != nil {
			t.Fatal(err)
		}
		for _, name := range derived {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				t.Fatal(err)
			}
		}
		finish(t, []string{"report", dir})
		finish(t, []string{"run", filepath.Join(dir, "scenario.yaml"), "--dry-run", "--out", t.TempDir()})
		sameFiles(t, dir, old, derived)
	}
}
