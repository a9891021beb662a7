import type { Family } from "../family.js";
import { answerOpenRequests } from "./answer-open-requests.js";
import { applyMeetingDecisions } from "./apply-meeting-decisions.js";
import { applyRetention } from "./apply-retention.js";
import { approveExpenses } from "./approve-expenses.js";
import { archiveQuietChannels } from "./archive-quiet-channels.js";
import { askForDates } from "./ask-for-dates.js";
import { assignToNamesake } from "./assign-to-namesake.js";
import { bookFirstFreeSlot } from "./book-first-free-slot.js";
import { briefTheCustomer } from "./brief-the-customer.js";
import { cancelOnceApproved } from "./cancel-once-approved.js";
import { carryChangeThroughReview } from "./carry-change-through-review.js";
import { chaseSignOffs } from "./chase-sign-offs.js";
import { closeFinishedEpics } from "./close-finished-epics.js";
import { closeShippedIssues } from "./close-shipped-issues.js";
import { confirmBankChanges } from "./confirm-bank-changes.js";
import { escalateRootBlockers } from "./escalate-root-blockers.js";
import { fileSignedContracts } from "./file-signed-contracts.js";
import { fileUnfiledBugs } from "./file-unfiled-bugs.js";
import { fillCycle } from "./fill-cycle.js";
import { findBadDeploy } from "./find-bad-deploy.js";
import { flagMissedSlas } from "./flag-missed-slas.js";
import { followChangingRequest } from "./follow-changing-request.js";
import { forwardUnderNda } from "./forward-under-nda.js";
import { logStatedHours } from "./log-stated-hours.js";
import { mergeDuplicates } from "./merge-duplicates.js";
import { mergeReadyPulls } from "./merge-ready-pulls.js";
import { migrateProject } from "./migrate-project.js";
import { moveDueDates } from "./move-due-dates.js";
import { movePartOfSeries } from "./move-part-of-series.js";
import { pageOnCall } from "./page-on-call.js";
import { rankByRevenueAtRisk } from "./rank-by-revenue-at-risk.js";
import { reassignLeaver } from "./reassign-leaver.js";
import { removeOutsideAccess } from "./remove-outside-access.js";
import { requestOwnersReviews } from "./request-owners-reviews.js";
import { rescheduleClient } from "./reschedule-client.js";
import { reviewChannelAccess } from "./review-channel-access.js";
import { setFixVersions } from "./set-fix-versions.js";
import { settleLaunchDates } from "./settle-launch-dates.js";
import { sharePreReads } from "./share-pre-reads.js";
import { staffInterviews } from "./staff-interviews.js";
import { tallyVote } from "./tally-vote.js";
import { tellReporters } from "./tell-reporters.js";
import { totalInvoicesOwed } from "./total-invoices-owed.js";
import { triageByPolicy } from "./triage-by-policy.js";
import { undoBulkEdit } from "./undo-bulk-edit.js";

export const FAMILIES: readonly Family[] = [
  answerOpenRequests,
  applyMeetingDecisions,
  applyRetention,
  approveExpenses,
  archiveQuietChannels,
  askForDates,
  assignToNamesake,
  bookFirstFreeSlot,
  briefTheCustomer,
  cancelOnceApproved,
  carryChangeThroughReview,
  chaseSignOffs,
  closeFinishedEpics,
  closeShippedIssues,
  confirmBankChanges,
  escalateRootBlockers,
  fileSignedContracts,
  fileUnfiledBugs,
  fillCycle,
  findBadDeploy,
  flagMissedSlas,
  followChangingRequest,
  forwardUnderNda,
  logStatedHours,
  mergeDuplicates,
  mergeReadyPulls,
  migrateProject,
  moveDueDates,
  movePartOfSeries,
  pageOnCall,
  rankByRevenueAtRisk,
  reassignLeaver,
  removeOutsideAccess,
  requestOwnersReviews,
  rescheduleClient,
  reviewChannelAccess,
  setFixVersions,
  settleLaunchDates,
  sharePreReads,
  staffInterviews,
  tallyVote,
  tellReporters,
  totalInvoicesOwed,
  triageByPolicy,
  undoBulkEdit,
];
