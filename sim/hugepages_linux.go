package sim

import (
	"syscall"
	"unsafe"
)

const hugePage = 2 << 20

// preferHugePages asks for a large array, not yet written, to lie on huge pages.
// Random reads of it otherwise wait as long for the page tables as for the data.
func preferHugePages[T any](items []T) {
	size := len(items) * int(unsafe.Sizeof(items[0]))
	if size <= hugePage {
		return
	}
	start := unsafe.Pointer(&items[0])
	toPageBoundary := -uintptr(start) % uintptr(syscall.Getpagesize())
	_ = syscall.Madvise(unsafe.Slice((*byte)(start), size)[toPageBoundary:], syscall.MADV_HUGEPAGE) // only a hint
}
