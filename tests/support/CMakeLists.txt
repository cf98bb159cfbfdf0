miner_library(test_support PUBLIC miner::solver GTest::gtest)
