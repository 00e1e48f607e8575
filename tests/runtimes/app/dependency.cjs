module.exports = require("tollbar");
