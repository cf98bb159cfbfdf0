miner_library(test_support PUBLIC miner::chess GTest::gtest)
