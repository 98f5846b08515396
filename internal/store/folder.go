package store

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// The files that are not derived.
const (
	ScenarioFile = "scenario.yaml"
	manifestFile = "manifest.json"
	journalFile  = "journal.log"
	lockFile     = ".lock"
	// writtenFile lists what rewire wrote, so that it never removes anything else.
	writtenFile = ".written"
	partSuffix  = ".part"
)

// Folder is an open results folder.
type Folder struct {
	Dir string
	*Manifest
	*Journal
	lock *flock.Flock
}

// Refusal is a folder that cannot be used as asked. Nothing in it has been changed.
type Refusal struct{ error }

func refuse(format string, args ...any) error { return Refusal{fmt.Errorf(format, args...)} }

func readManifest(dir string) (*Manifest, error) {
	text, err := os.ReadFile(filepath.Join(dir, manifestFile))
	if err != nil {
		return nil, refuse("%s is not a results folder: %w", dir, err)
	}
	var version struct {
		Format int `json:"rewire_format"`
	}
	switch _ = json.Unmarshal(text, &version); {
	case version.Format == 0:
		return nil, refuse("%s is not a results folder: its %s is damaged, or not rewire's", dir, manifestFile)
	case version.Format > Format:
		return nil, refuse("%s has format %d, from a newer rewire; this one reads up to %d", dir, version.Format, Format)
	}
	var manifest Manifest
	if err := json.Unmarshal(text, &manifest); err != nil {
		return nil, refuse("%s is damaged: %w", filepath.Join(dir, manifestFile), err)
	}
	return &manifest, nil
}

// Open opens a results folder for reading.
func Open(dir string) (*Folder, error) {
	manifest, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{Dir: dir, Manifest: manifest}
	return f, f.openJournal(os.O_RDONLY)
}

func (f *Folder) openJournal(mode int) error {
	file, err := os.OpenFile(f.Path(journalFile), mode, 0o666)
	if err != nil {
		return err
	}
	if f.Journal, err = readJournal(file, f.Manifest); err != nil {
		return errors.Join(err, file.Close())
	}
	return nil
}

// Check says whether [Create] would refuse the folder.
func Check(dir string, manifest *Manifest, overwrite bool) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if info, _ := os.Stat(dir); info != nil && !info.IsDir() {
		return refuse("%s is a file, not a folder", dir)
	}
	// A start that was killed at once leaves only these.
	if err != nil || !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != lockFile && e.Name() != manifestFile+partSuffix }) {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, manifestFile)); err != nil {
		return refuse("%s holds files that rewire did not write; choose another folder with --out", dir)
	}
	old, err := readManifest(dir)
	if err != nil || overwrite {
		return err
	}
	difference := manifest.Lacks(old)
	if old.Shard != manifest.Shard && difference == "" {
		difference = fmt.Sprintf("they are %v, not %v", old.Shard, manifest.Shard)
	}
	if difference != "" {
		return refuse("%s holds other results: %s. Choose another folder with --out, or replace them with --overwrite", dir, difference)
	}
	return nil
}

// Create opens a folder for the runs of a plan, as its only writer. If the
// folder holds part of that plan, its runs are kept unless overwrite is set.
func Create(dir string, manifest *Manifest, scenario []byte, overwrite bool) (f *Folder, err error) {
	if err := Check(dir, manifest, overwrite); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f = &Folder{Dir: dir, Manifest: manifest}
	if err := f.Lock(); err != nil {
		return nil, err
	}
	// Another writer may have come and gone since the first look.
	if err = Check(dir, manifest, overwrite); err == nil {
		err = f.begin(scenario, overwrite)
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Lock makes this process the folder's only writer until Close.
func (f *Folder) Lock() error {
	f.lock = flock.New(f.Path(lockFile))
	locked, err := f.lock.TryLock()
	if err == nil && !locked {
		return refuse("another rewire is writing to %s", f.Dir)
	}
	return err
}

func (f *Folder) begin(scenario []byte, overwrite bool) error {
	if overwrite {
		if err := os.Remove(f.Path(journalFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	// The manifest comes first, so that whatever else is here is known to be ours.
	f.Format = Format
	err := WriteWhole(f.Path(manifestFile), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(f.Manifest)
	})
	if err != nil {
		return err
	}
	if err := f.openJournal(os.O_RDWR | os.O_CREATE); err != nil {
		return err
	}
	if err := f.file.Truncate(f.end); err != nil { // drops half a line
		return err
	}
	// Inputs may be read from this very folder, so their copies are made before the old ones go.
	kept := []string{ScenarioFile}
	for _, input := range f.Inputs {
		if err := f.Write(input.Name, input.copyTo); err != nil {
			return err
		}
		kept = append(kept, input.Name)
	}
	if err := f.Write(ScenarioFile, func(w io.Writer) error { _, err := w.Write(scenario); return err }); err != nil {
		return err
	}
	return f.removeWrittenExcept(kept)
}

func (in Input) copyTo(w io.Writer) error {
	reader, err := in.Open()
	if err != nil {
		return err
	}
	defer reader.Close()
	_, err = io.Copy(w, reader)
	return err
}

func (f *Folder) written() []string {
	list, _ := os.ReadFile(f.Path(writtenFile)) // without a list, nothing is removed
	return strings.Split(strings.TrimSpace(string(list)), "\n")
}

// removeWrittenExcept removes derived files, which would be stale beside new runs.
func (f *Folder) removeWrittenExcept(kept []string) error {
	for _, name := range f.written() {
		if filepath.IsLocal(name) && !slices.Contains(kept, name) {
			if err := os.Remove(f.Path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return f.setWritten(kept)
}

func (f *Folder) setWritten(names []string) error {
	return WriteWhole(f.Path(writtenFile), func(w io.Writer) error { _, err := fmt.Fprintln(w, strings.Join(names, "\n")); return err })
}

// Path returns the path of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// Write makes a file in the folder appear whole or not at all.
func (f *Folder) Write(name string, write func(io.Writer) error) error {
	if names := f.written(); !slices.Contains(names, name) {
		if err := f.setWritten(append(names, name)); err != nil {
			return err
		}
	}
	return WriteWhole(f.Path(name), write)
}

// WriteWhole makes any file appear whole or not at all.
func WriteWhole(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path + partSuffix)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to tell
		return err
	}
	return os.Rename(file.Name(), path)
}

// Close makes the journal durable, and lets other writers in.
func (f *Folder) Close() (err error) {
	if f.Journal != nil {
		if f.lock != nil {
			_ = f.file.Sync() // fails only where the file or its file system cannot be synced
		}
		err = f.file.Close()
	}
	if f.lock != nil {
		err = errors.Join(err, f.lock.Unlock())
	}
	return err
}
