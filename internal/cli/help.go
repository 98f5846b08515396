package cli

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/spf13/pflag"
)

func helpCommand() command {
	return command{
		name: "help", args: "[COMMAND]", summary: "show the flags and examples of a command", maxArgs: 1,
		examples: []string{"help run"},
		define: func(app *App, _ *pflag.FlagSet) action {
			return func(_ context.Context, args []string) error {
				if len(args) == 0 {
					printOverview(app.Stdout)
					return nil
				}
				c, err := findCommand(args[0])
				if err == nil {
					c.printHelp(app)
				}
				return err
			}
		},
	}
}

func printOverview(w io.Writer) {
	fmt.Fprint(w, "rewire simulates distributed algorithms on networks that an adversary rewires.\n\nCommands:\n")
	for _, c := range commands() {
		fmt.Fprintf(w, "  %-10s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, "\nStart with \"rewire list\" and \"rewire run compare\".\n")
}

// boolSuffix is the clutter that pflag prints after each switch.
const boolSuffix = "[=true|false]"

func (c command) printHelp(app *App) {
	fmt.Fprintf(app.Stdout, "rewire %s %s\n  %s\n", c.name, c.args, c.summary)
	if flags, _ := c.flags(app); flags.HasFlags() {
		fmt.Fprintf(app.Stdout, "\nFlags:\n%s", strings.ReplaceAll(flags.FlagUsagesWrapped(100), boolSuffix, strings.Repeat(" ", len(boolSuffix))))
	}
	fmt.Fprint(app.Stdout, "\nExamples:\n")
	for _, example := range c.examples {
		fmt.Fprintf(app.Stdout, "  rewire %s\n", example)
	}
}

var versionCommand = command{
	name: "version", summary: "show the version of this program", examples: []string{"version"},
	define: func(app *App, _ *pflag.FlagSet) action {
		return func(context.Context, []string) error {
			_, err := fmt.Fprintf(app.Stdout, "rewire %s (build %s, %s, %s/%s)\n", version(), build(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		}
	},
}

const module = "github.com/rewire/rewire"

// version returns that of the rewire module, also inside a user's own program.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return "devel"
}

// build returns a checksum of the program, which unlike a version also tells two builds of a plug-in apart.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable() // Open reports the failure
	file, err := os.Open(path)
	if err != nil {
		return "unknown"
	}
	defer file.Close()
	hash := crc32.NewIEEE()
	if _, err := io.Copy(hash, file); err != nil {
		return "unknown"
	}
	return fmt.Sprintf("%08x", hash.Sum32())
})
