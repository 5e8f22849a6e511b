def halves(nums, name): return [n / 2 for n in nums]
