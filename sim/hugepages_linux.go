package sim

import (
	"syscall"
	"unsafe"
)

const hugePage = 2 << 20

// preferHugePages asks for a large array, not yet written, to lie on huge pages.
// Random reads of it otherwise wait as long for the page tables as for the data.
func preferHugePages[T any](items []T) {
	if len(items) == 0 {
		return
	}
	start := unsafe.Pointer(&items[0])
	if memory := unsafe.Slice((*byte)(start), len(items)*int(unsafe.Sizeof(items[0]))); len(memory) > hugePage {
		_ = syscall.Madvise(memory[-uintptr(start)%uintptr(syscall.Getpagesize()):], syscall.MADV_HUGEPAGE) // only a hint
	}
}
