import "./friends.js";
import { offerChallenges } from "./terms.js";

offerChallenges();
